//! `formicary doctor`: each thing that a deploy depends on, checked without changing anything on the server.

use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use console::style;

use super::bundle::Bundle;
use super::deploy::{as_code, live_changes};
use super::project::{Destination, Host, Project, Target};
use super::remote::{Patience, Session};
use super::setup::{Server, ensure_wasm_target, output_of};

/// Check the toolchain, settings, credentials, branch and size, and whether the bot is running
#[derive(clap::Args)]
pub struct Args {
    /// A target in deploy.toml or a server in .screeps.yaml [default: the only one with credentials]
    target: Option<String>,
    /// How long to watch for a tick
    #[arg(long, value_name = "SECONDS", default_value_t = 20)]
    wait: u32,
    #[command(flatten)]
    patience: Patience,
}

#[derive(Default)]
struct Findings {
    faults: usize,
}

impl Findings {
    /// Prints one line, and gives what later checks need if this one passed.
    fn check<T>(&mut self, subject: &str, check: impl FnOnce() -> Result<(T, String)>) -> Option<T> {
        let (value, mark, words) = match check() {
            Ok((value, words)) => (Some(value), style("ok  ").green(), words),
            Err(error) => (None, style("FAIL").red(), format!("{error:#}")),
        };
        self.faults += usize::from(value.is_none());
        println!("{mark} {subject:<12} {words}");
        value
    }
}

pub fn run(args: Args) -> Result<()> {
    let mut findings = Findings::default();
    let rust = findings.check("toolchain", || {
        ensure_wasm_target()?;
        Ok(((), format!("{}, for wasm", output_of(Command::new("rustc").arg("--version"))?)))
    });
    findings.check("simulator", || {
        let ready = Server::installed_on().map(|node| format!("installed, on {}", node.program.display()));
        Ok(((), ready.unwrap_or("not installed; `formicary sim` installs it, and deploys do not need it".into())))
    });
    let project = findings.check("settings", || {
        let project = Project::find()?;
        project.settings(None)?;
        let words = project.path().map_or("the defaults".into(), |path| path.display().to_string());
        Ok((project, words))
    });
    if let Some(project) = project {
        let target = findings.check("target", || {
            let target = project.target(args.target.as_deref())?;
            let words = format!("`{}` is {target}", target.name);
            Ok((target, words))
        });
        let bundle = rust.and_then(|()| findings.check("size", || build(&project, target.as_ref())));
        match target.as_ref().map(|target| (target, &target.destination)) {
            Some((target, Destination::Server(host))) => {
                args.check_server(&mut findings, target, host, bundle).and_then(|mut session| {
                    findings.check("live changes", || {
                        let changes = live_changes(&mut session, project.settings(Some(target))?)?;
                        Ok(((), changes.unwrap_or("none".into())))
                    })
                })
            }
            Some((_, Destination::Folder(folder))) => findings.check("folder", || {
                ensure!(folder.is_dir(), "there is no folder {}", folder.display());
                Ok(((), "it exists; only the game client can tell whether the code runs".into()))
            }),
            None => None,
        };
    }
    ensure!(findings.faults == 0, "{} of the checks failed", findings.faults);
    Ok(())
}

fn build(project: &Project, target: Option<&Target>) -> Result<(Bundle, String)> {
    let bundle = Bundle::build(&project.settings(target)?, target.map_or(&[], |target| &target.features))?;
    let words = format!("build {} is {}", bundle.build, bundle.checked_size()?);
    Ok((bundle, words))
}

impl Args {
    fn check_server(
        &self,
        findings: &mut Findings,
        target: &Target,
        host: &Host,
        local: Option<Bundle>,
    ) -> Option<Session> {
        let mut session = findings.check("credentials", || {
            let mut session = Session::open(host, self.patience)?;
            let username = session.user()?.username.unwrap_or_default();
            let words = format!("signed in as {}, by {}", session.safe(&username), host.credentials()?.origin);
            Ok((session, words))
        })?;
        let (name, branch) = (&target.name, &target.branch);
        findings.check("branch", || {
            let found = session.branches()?.into_iter().find(|it| it.branch == *branch);
            let cure = format!("`formicary deploy {name} --activate`");
            if !found.with_context(|| format!("there is no `{branch}` yet; {cure} makes it"))?.is_active() {
                bail!("`{branch}` is not the active branch; {cure} switches to it");
            }
            let is_current = local.map(|local| as_code(&local.modules)).transpose()? == Some(session.code(branch)?);
            let holds = if is_current { "this build" } else { "other code than this build" };
            Ok(((), format!("`{branch}` is active and holds {holds}")))
        })?;
        findings.check("running", || {
            ensure!(session.is_in_world()?, "you have no spawn in this world: place one in the game");
            let stamp = session.await_tick(None, Duration::from_secs(self.wait.into()))?;
            Ok(((), format!("build {} played tick {}", session.safe(&stamp.build), stamp.tick)))
        })?;
        Some(session)
    }
}
