//! `formicary console`.

use std::io::{Write, stdout};
use std::time::Instant;

use anyhow::{Result, bail};
use html_escape::decode_html_entities;

use super::project::{Project, Target};
use super::remote::{Console, Patience, Session};

/// Run an expression in the game console, or follow the log
#[derive(clap::Args)]
pub struct Args {
    /// A target in deploy.toml or a server in .screeps.yaml [default: the only one with credentials]
    target: Option<String>,
    /// JavaScript, such as "Game.time" [default: follow the log until Ctrl-C]
    #[arg(allow_hyphen_values = true)]
    expression: Option<String>,
    #[command(flatten)]
    patience: Patience,
}

pub fn run(args: Args) -> Result<()> {
    let (target, expression) = args.target_and_expression(&Project::find()?)?;
    let mut session = Session::open(target.host()?, args.patience)?;
    let mut console = Console::open(&mut session)?;
    match expression {
        Some(expression) => evaluate(&mut session, &mut console, expression),
        None => follow(&session, &mut console),
    }
}

impl Args {
    /// A lone word is a target, so that a mistyped one is not run as code. Anything else alone is an expression.
    fn target_and_expression(&self, project: &Project) -> Result<(Target, Option<&str>)> {
        let is_word = |text: &str| text.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter));
        match (project.target(self.target.as_deref()), self.target.as_deref(), self.expression.as_deref()) {
            (Err(_), Some(lone), None) if !is_word(lone) => Ok((project.target(None)?, Some(lone))),
            (Err(unknown), Some(lone), None) if project.target(None).is_ok() => {
                bail!("{unknown:#}. To run `{lone}` as code, name the target first")
            }
            (target, _, expression) => Ok((target?, expression)),
        }
    }
}

fn evaluate(session: &mut Session, console: &mut Console, expression: &str) -> Result<()> {
    let shard = session.shard()?;
    session.type_in_console(expression)?;
    let deadline = Instant::now() + session.timeout;
    while Instant::now() < deadline {
        let output = console.next()?;
        if output.shard.is_some_and(|from| !shard.is_empty() && from != shard) {
            continue;
        }
        if let Some(error) = output.error {
            bail!("{}", session.safe(decode_html_entities(&error).trim_end()));
        }
        if !output.messages.results.is_empty() {
            output.messages.log.iter().for_each(|line| eprintln!("{}", session.safe(&plain_text(line))));
            for result in &output.messages.results {
                println!("{}", session.safe(&decode_html_entities(result)));
                if result == "[object Object]" {
                    eprintln!("The game prints every object so. Put JSON.stringify() around it to see inside.");
                }
            }
            return Ok(());
        }
    }
    let seconds = session.timeout.as_secs();
    bail!("no result in {seconds} s. The console runs only while your code ticks; `formicary doctor` checks that")
}

fn follow(session: &Session, console: &mut Console) -> Result<()> {
    eprintln!("Following the console of {}. Ctrl-C ends it.", session.address);
    loop {
        let output = console.next()?;
        let shard = output.shard.map_or_default(|shard| format!("[{shard}] "));
        let log = output.messages.log.iter().map(|line| plain_text(line));
        let results = output.messages.results.iter().chain(&output.error);
        for line in log.chain(results.map(|result| decode_html_entities(result).into_owned())) {
            // A reader such as `head` closes the pipe when it has had enough.
            if writeln!(stdout(), "{}", session.safe(&format!("{shard}{line}"))).is_err() {
                return Ok(());
            }
        }
    }
}

/// The server sends the log as HTML, with plain lines escaped.
fn plain_text(html: &str) -> String {
    let mut pieces = html.split('<');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_tag = piece.starts_with(|letter: char| letter == '/' || letter.is_ascii_alphabetic());
        match piece.split_once('>').filter(|_| is_tag) {
            Some((tag, rest)) => text.extend([if tag.starts_with("br") { "\n" } else { "" }, rest]),
            None => text.extend(["<", piece]),
        }
    }
    decode_html_entities(&text).into_owned()
}

#[cfg(test)]
mod tests {
    #[test]
    fn markup_goes_and_escaped_text_stays() {
        assert_eq!(super::plain_text("<b>1 < 2</b><br>&#x3C;i&#x3E;Zo&#xEB; &amp;lt;"), "1 < 2\n<i>Zoë &lt;");
    }
}
