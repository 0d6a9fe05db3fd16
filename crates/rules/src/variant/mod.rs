//! A variant file that has passed every check.

mod options;

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use sha2::{Digest, Sha256};
use toml::Table;

use crate::board::cpu::Level;
use crate::draft::Plan;
use crate::format::{Fault, Options, fault, read};
use crate::game::options::{OptionError, normalise};
use crate::game::rules::{Heading, Rules};
use crate::mechanisms::Description;
use crate::view::{GameCard, GameInfo, OptionInfo};

/// Compiled rules kept for reuse, per variant.
const CACHED_RULES: usize = 16;

/// A game as its file defines it, for any choice of options. It is cheap to clone.
#[derive(Clone)]
pub struct Variant(Arc<Inner>);

struct Inner {
    resolved: Resolved,
    source: String,
    content_hash: String,
    /// A built-in game's are compiled when they are first asked for.
    default: OnceLock<Rules>,
    cache: Mutex<HashMap<Options, Rules>>,
}

/// The file with what it inherits.
struct Resolved {
    id: String,
    table: Table,
    file: Description,
    offered: Vec<OptionInfo>,
}

/// What a caller asks of each set of rules that a file gives.
pub(crate) type Check = fn(&Rules) -> Result<(), Fault>;

impl Resolved {
    fn compile(
        &self,
        options: Options,
        default: Option<&Rules>,
        cpu: Level,
    ) -> Result<Rules, Fault> {
        let (table, holdings) = options::apply(&self.table, &self.file, &options);
        let checked = Description::read(&table)?.check(holdings)?;
        Plan::check(&checked.spec)?;
        let default_play_hash = default.map(Rules::play_hash);
        Rules::compile(
            checked,
            Heading {
                id: &self.id,
                offered: &self.offered,
                guide: &self.file.common.guide,
                options,
                default_play_hash,
            },
            cpu,
        )
    }

    fn check_every_choice(&self, check: Check) -> Result<(), Fault> {
        let none = ["none".to_owned()];
        for option in &self.offered {
            let values = if option.choices.is_empty() { &none[..] } else { &option.choices };
            for value in values.iter().filter(|&value| *value != option.default) {
                let chosen = Options::from([(option.key.clone(), value.clone())]);
                self.compile(chosen, None, Level::best()).and_then(|it| check(&it)).map_err(
                    |inner| {
                        let key = format!("options.{}.choices.{value}.{}", option.key, inner.key);
                        fault(key, inner.message)
                    },
                )?;
            }
        }
        Ok(())
    }
}

impl Variant {
    pub(crate) fn from_table(
        id: &str,
        parent: Option<&Table>,
        own: &Table,
    ) -> Result<Variant, Fault> {
        let variant = Variant::uncompiled(id, parent, own, |table| {
            read::check_switches(parent, own, table, |table| Description::read(table).map(drop))
        })?;
        let resolved = &variant.0.resolved;
        let default = resolved.compile(Options::new(), None, Level::best())?;
        variant.0.default.get_or_init(|| default);
        for (name, implied) in resolved.file.common.pgn_names.iter() {
            normalise(&resolved.offered, implied)
                .map_err(|error| fault(format!("pgn-names.{name}"), error.to_string()))?;
        }
        Ok(variant)
    }

    /// For a file whose default rules are known to compile.
    pub(crate) fn uncompiled(
        id: &str,
        parent: Option<&Table>,
        own: &Table,
        check: impl FnOnce(&Table) -> Result<(), Fault>,
    ) -> Result<Variant, Fault> {
        let written = read::inherit(parent, own);
        let mut table = read::plain(&written);
        let file = Description::read(&table)?;
        check(&table)?;
        // As it was written, since stored games know their file by its hash.
        let source = toml::to_string(&written).map_err(|error| fault("", error.to_string()))?;
        // Neither compiled rules nor a game that extends this one have any use for it.
        table.retain(|key, _| key != "guide");
        Ok(Variant(Arc::new(Inner {
            resolved: Resolved { id: id.into(), offered: options::offered(&file)?, table, file },
            content_hash: format!("{:x}", Sha256::digest(&source)),
            source,
            default: OnceLock::new(),
            cache: Mutex::default(),
        })))
    }

    /// Compiles the default rules, and those of each option's choices by itself.
    pub(crate) fn check_each_choice(&self, check: Check) -> Result<(), Fault> {
        check(self.default_rules())?;
        self.0.resolved.check_every_choice(check)
    }

    /// Its keys, with those that it inherits.
    pub(crate) fn table(&self) -> &Table {
        &self.0.resolved.table
    }

    /// The name by which a [`Catalogue`](crate::Catalogue) finds it, such as `orda-mirror`.
    pub fn id(&self) -> &str {
        &self.0.resolved.id
    }

    /// The game under its default options.
    pub fn info(&self) -> &GameInfo {
        self.default_rules().info()
    }

    /// What a list of games says of it. Unlike [`Variant::info`], it compiles nothing.
    pub fn card(&self) -> GameCard {
        let file = &self.0.resolved.file.common;
        let plain_names = self.pgn_names().iter().filter(|(_, implied)| implied.is_empty());
        GameCard {
            id: self.id().into(),
            title: file.title.clone().unwrap_or_else(|| self.id().into()),
            hook: file.hook.clone(),
            family: file.family.clone(),
            featured: file.featured,
            fog: self.0.resolved.file.hides_pieces(),
            drafts: file.draft.is_some(),
            pgn_names: plain_names.map(|(name, _)| name.clone()).collect(),
        }
    }

    /// The options that it offers.
    pub fn options(&self) -> &[OptionInfo] {
        &self.0.resolved.offered
    }

    pub(crate) fn is_featured(&self) -> bool {
        self.0.resolved.file.common.featured
    }

    pub(crate) fn pgn_names(&self) -> &[(String, Options)] {
        &self.0.resolved.file.common.pgn_names
    }

    pub(crate) fn default_rules(&self) -> &Rules {
        self.0.default.get_or_init(|| {
            let compiled = self.0.resolved.compile(Options::new(), None, Level::best());
            compiled.unwrap_or_else(|fault| unreachable!("{self:?} is tested, yet {fault:?}"))
        })
    }

    pub(crate) fn written_guide(&self) -> &crate::format::guide::Guide {
        &self.0.resolved.file.common.guide
    }

    /// The same game as one file that extends nothing.
    pub fn source(&self) -> &str {
        &self.0.source
    }

    /// The SHA-256 of [`Variant::source`], in hexadecimal.
    pub fn content_hash(&self) -> &str {
        &self.0.content_hash
    }

    /// Compiles the game under a choice of its [`options`](Variant::options). Those left out have
    /// their defaults. The result is kept, so asking again is cheap.
    ///
    /// ```
    /// # use khagan_rules::{Catalogue, Options};
    /// let catalogue = Catalogue::built_in();
    /// let chess = catalogue.get("chess")?;
    /// let shuffled = chess.rules(&Options::from([("chess960".into(), "on".into())]))?;
    /// assert_eq!(shuffled.options()["chess960"], "on");
    /// assert!(chess.rules(&Options::from([("chess960".into(), "maybe".into())])).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rules(&self, options: &Options) -> Result<Rules, OptionError> {
        let options = normalise(&self.0.resolved.offered, options)?;
        if options.is_empty() {
            return Ok(self.default_rules().clone());
        }
        let cache = || self.0.cache.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(rules) = cache().get(&options) {
            return Ok(rules.clone());
        }
        let rules = self.compile_for(options.clone(), Level::best())?;
        let mut cache = cache();
        if cache.len() >= CACHED_RULES {
            cache.clear();
        }
        cache.insert(options, rules.clone());
        Ok(rules)
    }

    pub(crate) fn compile_for(&self, options: Options, cpu: Level) -> Result<Rules, OptionError> {
        self.0.resolved.compile(options, Some(self.default_rules()), cpu).map_err(
            |Fault { key, message }| {
                OptionError(format!("these options do not work together: `{key}`: {message}"))
            },
        )
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Variant({})", self.id())
    }
}
