//! The flag that gives Zen nets of one's own.

use std::path::PathBuf;

use khagan_rules::Rules;
use khagan_zen::{Net, NetError, Nets};

#[derive(clap::Args, Default)]
pub struct NetArgs {
    /// A net that `khagan train` made, for Zen to use in its game. May be repeated
    #[arg(long = "net", value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl NetArgs {
    /// The built-in nets, and those of the files that are for these rules.
    pub fn load_for(&self, rules: &Rules) -> Nets {
        self.load(|net| net.check(rules))
    }

    /// A net that fails is reported and left out.
    pub fn load(&self, check: impl Fn(&Net) -> Result<(), NetError>) -> Nets {
        self.files.iter().fold(Nets::built_in(), |nets, path| {
            match Net::load(path).and_then(|net| check(&net).map(|()| net)) {
                Ok(net) => nets.with(net),
                Err(why) => {
                    eprintln!(
                        "The net {} is refused, and Zen plays without it: {why}",
                        path.display()
                    );
                    nets
                }
            }
        })
    }
}
