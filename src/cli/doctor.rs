//! `formicary doctor`: each thing that a deploy depends on, checked without changing anything on the server.

use std::fmt;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use console::style;

use super::bundle::Bundle;
use super::deploy::{Leftovers, as_code, is_formicary, live_changes};
use super::project::{Destination, Host, Project, Target};
use super::remote::{Patience, RateLimit, Session};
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

/// Ends a check without failing it: a step that is still to come, or advice.
#[derive(Debug)]
struct Note(String);

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Findings {
    /// Prints one line, and gives what later checks need if this one passed.
    fn check<T>(&mut self, subject: &str, check: impl FnOnce() -> Result<(T, String)>) -> Option<T> {
        let (value, mark, words) = match check() {
            Ok((value, words)) => (Some(value), style("ok  ").green(), words),
            Err(note) if note.is::<Note>() => (None, style("note").yellow(), note.to_string()),
            Err(limit) if limit.is::<RateLimit>() => (None, style("note").yellow(), format!("not checked: {limit}")),
            Err(error) => {
                self.faults += 1;
                (None, style("FAIL").red(), format!("{error:#}"))
            }
        };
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
                    findings.check("memory", || leftovers(&mut session, target));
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

fn leftovers(session: &mut Session, target: &Target) -> Result<((), String)> {
    let memories = session.memories()?;
    let shards = Leftovers::by_shard(&memories).into_iter();
    let found = Vec::from_iter(shards.map(|(shard, leftovers)| format!("{shard} {leftovers}").trim_start().to_owned()));
    let (words, name) = (session.safe(&found.join("; ")), &target.name);
    ensure!(
        found.is_empty(),
        Note(format!("left by another bot: {words}. `formicary tidy {name}` saves and clears it"))
    );
    Ok(((), "nothing is left of another bot's".into()))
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
            let Some(found) = found else { bail!(Note(format!("ready to deploy: {cure} makes `{branch}`"))) };
            ensure!(found.is_active(), Note(format!("`{branch}` is not the active branch; {cure} switches to it")));
            let code = session.code(branch)?;
            let first = format!("ready to deploy: `formicary deploy {name}` saves and replaces the code in `{branch}`");
            ensure!(is_formicary(&code), Note(first));
            let is_current = local.map(|local| as_code(&local.modules)).transpose()? == Some(code);
            let holds = if is_current { "this build" } else { "another build" };
            Ok(((), format!("`{branch}` is active and holds {holds}")))
        })?;
        findings.check("running", || {
            ensure!(
                session.is_in_world()?,
                Note("not yet: place your spawn with `formicary start` or in the game".into())
            );
            let stamp = session.await_tick(None, Duration::from_secs(self.wait.into()))?;
            Ok(((), format!("build {} played tick {}", session.safe(&stamp.build), stamp.tick)))
        })?;
        Some(session)
    }
}
