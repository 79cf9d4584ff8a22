//! A proxy before the server, with TLS from an authority of its own.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use super::Player;
use super::server::Server;
use crate::support::{CHECKOUT, succeed};

/// The name resolves nowhere, so only the proxy leads to the server. The console needs both HTTP and the websocket.
pub fn the_console_answers_through_it(server: &Server, username: &str, password: &str) {
    let login = format!("host: screeps.test, username: {username}, password: {password}");
    let player =
        Player::new("", &format!("servers:\n  plain: {{{login}}}\n  tls: {{{login}, secure: true}}"), &[password]);
    for options in [
        "-subj /CN=authority -keyout ca.key -out ca.pem",
        "-subj /CN=server -keyout server.key -out server.pem -CA ca.pem -CAkey ca.key \
         -addext subjectAltName=DNS:screeps.test -addext basicConstraints=CA:FALSE",
    ] {
        let arguments = format!("req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 {options}");
        succeed(Command::new("openssl").args(arguments.split(' ')).current_dir(&player.folder));
    }
    let mut proxy = Command::new(&server.node)
        .args([format!("{CHECKOUT}/tests/engine/deploy/gateway.js"), server.port.to_string()])
        .current_dir(&player.folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let port = BufReader::new(proxy.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let ask = |target| {
        let mut command = player.command(&["console", target, "6 * 7 + 'nd'"]);
        for name in ["ALL_PROXY", "HTTPS_PROXY", "HTTP_PROXY"] {
            command.env(name, format!("http://127.0.0.1:{port}")).env_remove(name.to_lowercase());
        }
        command.env_remove("NO_PROXY").env_remove("no_proxy");
        command
    };
    player.expect(0, &mut ask("plain"), &["42nd"]);
    player.expect(1, &mut ask("tls"), &["cannot trust https://screeps.test"]);
    // Other systems keep their certificates where a test cannot add one.
    if cfg!(target_os = "linux") {
        player.expect(0, ask("tls").env("SSL_CERT_FILE", "ca.pem"), &["42nd"]);
    }
    proxy.wait().unwrap();
}
