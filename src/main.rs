//! The host tool: builds, simulates, deploys and tunes the bot.

mod cli;

fn main() -> anyhow::Result<()> {
    cli::run()
}
