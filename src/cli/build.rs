//! `formicary build`.

use std::path::PathBuf;

use super::bundle::Bundle;

/// Build the bot into a folder of modules
#[derive(clap::Args)]
pub struct Args {
    /// Where the modules go
    #[arg(long, value_name = "DIR", default_value = "dist")]
    out: PathBuf,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let bundle = Bundle::build(&serde_json::json!({}), &[])?;
    let size = bundle.checked_size()?;
    bundle.write(&args.out)?;
    println!("Built {} in {}: {size}", bundle.build, args.out.display());
    Ok(())
}
