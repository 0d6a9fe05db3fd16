//! A training run's folder. Whenever the run is ended, what is there can be taken up again.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use khagan_rules::{Rules, Side};

use super::TrainError;
use super::inputs::Inputs;
use super::model::Model;
use super::samples::Samples;
use crate::net::BLOCK;
use crate::net::bytes::{Reader, Writer};
use crate::{Net, NetError};

const MARK: &[u8; 8] = b"KHAGANTR";
const FORMAT: u16 = 3;
const STATE: &str = "state.bin";

/// How far a run has come.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Standing {
    /// The generations that are finished.
    pub generations: u32,
    /// The positions that they played.
    pub positions: u64,
}

pub(super) struct Folder {
    path: PathBuf,
    pub net_path: PathBuf,
    play_hash: u64,
    _lock: File,
}

fn at<T>(path: &Path, result: io::Result<T>) -> Result<T, TrainError> {
    result.map_err(|cause| TrainError::Io { path: path.to_owned(), cause })
}

fn read_if_there(path: &Path) -> Result<Option<Vec<u8>>, TrainError> {
    match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        read => at(path, read).map(Some),
    }
}

/// Leaves the old file or the new one, never a part of either.
fn replace(path: &Path, bytes: &[u8]) -> Result<(), TrainError> {
    let draft = path.with_extension("part");
    let write = |mut file: File| file.write_all(bytes).and_then(|()| file.sync_all());
    at(path, File::create(&draft).and_then(write).and_then(|()| fs::rename(&draft, path)))
}

/// The rest of a state's fields, unless it is for other rules.
fn open_state<'a>(
    bytes: &'a [u8],
    play_hash: u64,
    inputs: &Inputs,
) -> Result<Option<Reader<'a>>, NetError> {
    let mut file = Reader::open(bytes, MARK, FORMAT)?;
    let found = (u64::from_le_bytes(file.take()?), u32::from_le_bytes(file.take()?));
    Ok((found == (play_hash, inputs.digest())).then_some(file))
}

/// Every generation's samples, without taking the lock or mending anything.
pub(super) fn read_all_samples(
    folder: &Path,
    rules: &Rules,
    inputs: &Inputs,
) -> Result<Samples, TrainError> {
    let refuse = |path: &Path, why: String| at(path, Err(io::Error::other(why)));
    let state = folder.join(STATE);
    match open_state(&at(&state, fs::read(&state))?, rules.play_hash(), inputs) {
        Ok(Some(_)) => {}
        Ok(None) => return refuse(folder, "it holds a run for other rules".into()),
        Err(cause) => return refuse(&state, cause.to_string()),
    }
    let mut files: Vec<(u32, PathBuf)> = Vec::new();
    for entry in at(folder, folder.read_dir())? {
        let entry = at(folder, entry)?;
        let generation =
            |name: &str| name.strip_prefix("positions-")?.strip_suffix(".bin")?.parse().ok();
        files.extend(entry.file_name().to_str().and_then(generation).map(|it| (it, entry.path())));
    }
    files.sort();
    let mut samples = Samples::default();
    for (_, path) in files {
        // A run that goes on may have removed it since.
        let bytes = read_if_there(&path)?.unwrap_or_default();
        let before = samples.len();
        let sound = samples.read(&bytes, inputs.layout.near(Side::White, 0));
        let features = (before..samples.len()).flat_map(|index| samples.get(index).features);
        if !Samples::is_unfinished(&bytes[sound..])
            || !features.copied().all(|it| inputs.can_have(it))
        {
            return refuse(&path, "it is damaged".into());
        }
    }
    Ok(samples)
}

impl Folder {
    pub fn open(path: &Path, rules: &Rules) -> Result<Folder, TrainError> {
        at(path, fs::create_dir_all(path))?;
        let lock = at(path, File::create(path.join("lock")))?;
        if let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
            return Err(TrainError::InUse(path.to_owned()));
        }
        let net_path = path.join(format!("{}.nnue", rules.info().id));
        Ok(Folder { path: path.to_owned(), net_path, play_hash: rules.play_hash(), _lock: lock })
    }

    /// Puts the stored weights into `model`, unless the folder is new.
    pub fn resume(&self, model: &mut Model) -> Result<Option<Standing>, TrainError> {
        let path = self.path.join(STATE);
        let Some(bytes) = read_if_there(&path)? else { return Ok(None) };
        match self.read_state(&bytes, model) {
            Ok(Some(standing)) => Ok(Some(standing)),
            Ok(None) => Err(TrainError::OtherRules(self.path.clone())),
            Err(cause) => Err(TrainError::Unreadable { path, cause }),
        }
    }

    fn read_state(&self, bytes: &[u8], model: &mut Model) -> Result<Option<Standing>, NetError> {
        let Some(mut file) = open_state(bytes, self.play_hash, &model.inputs)? else {
            return Ok(None);
        };
        let generations = u32::from_le_bytes(file.take()?);
        let positions = u64::from_le_bytes(file.take()?);
        let (format, count) = (file.format, model.values(file.format).len());
        // The first format filled its last block up.
        let values = file.many(if format == 1 { count.next_multiple_of(BLOCK) } else { count })?;
        if format > 2 {
            model.relations.set_tiers(file.many::<1>(model.relations.grades.len())?.as_flattened());
        }
        file.finish()?;
        model.restore(format, values.iter().copied().map(f32::from_le_bytes));
        // The first format held no prior, but its net shows what that was.
        if let (1, Ok(net)) = (format, Net::load(&self.net_path)) {
            model.take_worths_from(&net.0);
        }
        Ok(Some(Standing { generations, positions }))
    }

    pub fn save(&self, model: &mut Model, standing: Standing) -> Result<(), TrainError> {
        let mut file = Writer::new(MARK, FORMAT);
        file.put(self.play_hash.to_le_bytes());
        file.put(model.inputs.digest().to_le_bytes());
        file.put(standing.generations.to_le_bytes());
        file.put(standing.positions.to_le_bytes());
        model.values(FORMAT).into_iter().for_each(|value| file.put(value.to_le_bytes()));
        model.relations.grades.iter().for_each(|grade| file.put([grade.tier]));
        replace(&self.path.join(STATE), &file.finish())
    }

    /// The last net that won its match.
    pub fn champion(&self, rules: &Rules) -> Result<Option<Net>, TrainError> {
        let read =
            |bytes: Vec<u8>| Net::from_bytes(&bytes).and_then(|net| net.check(rules).map(|()| net));
        let net = read_if_there(&self.net_path)?.map(read).transpose();
        net.map_err(|cause| TrainError::Unreadable { path: self.net_path.clone(), cause })
    }

    pub fn crown(&self, net: &Net) -> Result<(), TrainError> {
        replace(&self.net_path, &net.to_bytes())
    }

    fn samples_path(&self, generation: u32) -> PathBuf {
        self.path.join(format!("positions-{generation}.bin"))
    }

    /// Adds a generation's stored samples, and cuts off any half-written one.
    pub fn load_samples(
        &self,
        generation: u32,
        model: &Model,
        samples: &mut Samples,
    ) -> Result<(), TrainError> {
        let path = self.samples_path(generation);
        let Some(bytes) = read_if_there(&path)? else { return Ok(()) };
        let sound = samples.read(&bytes, model.inputs.layout.near(Side::White, 0));
        if sound < bytes.len() {
            at(
                &path,
                OpenOptions::new().write(true).open(&path).and_then(|f| f.set_len(sound as u64)),
            )?;
        }
        Ok(())
    }

    pub fn add_samples(&self, generation: u32, samples: &Samples) -> Result<(), TrainError> {
        let path = self.samples_path(generation);
        let file = OpenOptions::new().create(true).append(true).open(&path);
        at(&path, file.and_then(|mut file| file.write_all(&samples.to_bytes())))
    }

    pub fn remove_samples(&self, generation: u32) -> Result<(), TrainError> {
        let path = self.samples_path(generation);
        if path.exists() { at(&path, fs::remove_file(&path)) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::testing::start_of;

    #[test]
    fn a_run_goes_on_with_the_tiers_that_it_began_with() {
        let (path, game) = (tempfile::tempdir().unwrap(), start_of("chess"));
        let [mut saved, mut resumed] =
            [1, 2].map(|seed| Model::new(game.rules(), &mut Rng::with_seed(seed)));
        saved.relations.set_tiers(&[2; 12]);
        assert_ne!(resumed.relations.grades, saved.relations.grades);
        let folder = Folder::open(path.path(), game.rules()).unwrap();
        folder.save(&mut saved, Standing::default()).unwrap();
        folder.resume(&mut resumed).unwrap();
        assert_eq!(resumed.relations.grades, saved.relations.grades);
    }
}
