//! Each reader, on good inputs with a few random slips. `KHAGAN_READER_FACTOR` multiplies the cases.

use fastrand::Rng;
use khagan_rules::{Catalogue, Game, pgn};

use crate::reader_checks as checks;
use crate::referee::setting;

const ODDITIES: [&str; 26] = [
    "", "0", "1", "2", "13", "255", "65536", "-1", "true", "false", "\"", "[", "]", "{", "(", "*",
    "+", "~", "/", "=", "@", "\n", "é", "\u{0}", "K", "p",
];

/// Words, and each other character by itself.
fn tokens(text: &str) -> Vec<&str> {
    let mut all = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let word = rest.find(|letter: char| !letter.is_ascii_lowercase()).unwrap_or(rest.len());
        let (token, after) = rest.split_at(word.max(first.len_utf8()));
        all.push(token);
        rest = after;
    }
    all
}

fn slip(text: &str, other: &str, random: &mut Rng) -> String {
    let (mut parts, mut spare) = (tokens(text), tokens(other));
    spare.push("");
    let at = random.usize(..=parts.len());
    let end = (at + random.usize(..2)).min(parts.len());
    match random.u8(..4) {
        0 => drop(parts.splice(at..end, [ODDITIES[random.usize(..ODDITIES.len())]])),
        1 => drop(parts.splice(at..end, [spare[random.usize(..spare.len())]])),
        2 => drop(parts.drain(at..end)),
        _ => {
            let mut lines: Vec<&str> = text.lines().collect();
            let borrowed: Vec<&str> = other.lines().collect();
            lines.insert(random.usize(..=lines.len()), random.choice(borrowed).unwrap_or_default());
            return lines.join("\n");
        }
    }
    parts.concat()
}

fn survives(
    samples: &[String],
    cases: u64,
    check: impl Fn(&str) -> bool + std::panic::RefUnwindSafe,
) {
    let mut random = Rng::with_seed(6);
    let cases = cases * setting("KHAGAN_READER_FACTOR").unwrap_or(1);
    let mut accepted = 0;
    for _ in 0..cases {
        let mut text = random.choice(samples).unwrap().clone();
        for _ in 0..random.u8(1..=2) {
            text = slip(&text, random.choice(samples).unwrap(), &mut random);
        }
        let verdict = std::panic::catch_unwind(|| check(&text));
        accepted += u64::from(verdict.unwrap_or_else(|_| panic!("on this input:\n{text}")));
    }
    assert!((cases / 50..cases).contains(&accepted), "{accepted} of {cases} were accepted");
}

fn random_games() -> Vec<Game> {
    let mut random = Rng::with_seed(2);
    let play = |rules| {
        let mut game = Game::new(&rules);
        while let Some(next) = random.choice(game.legal_moves()).filter(|_| game.ply() < 24) {
            game.play(next).unwrap();
        }
        game
    };
    checks::every_set_of_rules().map(play).collect()
}

#[test]
fn variant_files() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/variants")).unwrap();
    let mut samples: Vec<String> =
        folder.map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap()).collect();
    samples.sort();
    samples.extend(["horde", "illogichess"].map(|id| Catalogue::built_in_text(id).unwrap().into()));
    survives(&samples, 600, checks::toml);
}

#[test]
fn betza_notation() {
    let samples =
        ["mNcR", "fmWfceF", "mRcpR", "gQ", "nNnA", "fhNbsW2", "NN", "ifmnD", "pB2lrR", "hrCZ0"];
    survives(&samples.map(String::from), 150, checks::betza);
}

#[test]
fn ini_files() {
    let samples = [
        "[a:crazyhouse]\nmustCapture = true\npromotedPieceType = n:r\ndropRegionWhite = *1 *2 c*\n",
        "[a:chess]\ncustomPiece1 = p:fmWfceFifmnD\npawnTypes = p\nflagRegion = d4 e5\nmaxFile = h\n",
        "[a]\nmaxRank = 4\nmaxFile = 4\nimmobile = p\nconnectN = 3\npieceDrops = true\nstartFen = 4/1*2/4/4[PPpp] w 0 1\n",
        "[a:minishogi]\npieceDemotion = true\npromotionLimit = g:1\nstartFen = rbsgk/4p/2+s2/P4/KGSBR[p] b - 0 1\n",
        "[a:atomic]\ncastlingKingsideFile = f\ncastlingRank = 1\npromotionRank = 7\nnFoldRule = 2\n",
    ];
    survives(&samples.map(String::from), 120, checks::ini);
}

#[test]
fn fens() {
    survives(&random_games().iter().map(Game::fen).collect::<Vec<_>>(), 600, checks::fen);
}

#[test]
fn pgn_files() {
    let mut samples: Vec<String> =
        random_games().iter().map(|game| pgn::Record::new(game).to_string()).collect();
    samples.push(
        "[White \"A\"]\n\n1. e4 {[%clk 0:01:00]} e5 $1 (1... c5 (1... e6)) 2. Nf3!? 1-0\n".into(),
    );
    survives(&samples, 600, |text| checks::pgn(text.as_bytes()));
}
