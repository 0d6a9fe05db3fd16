//! The UCI conversation, over pipes.

use std::io::{self, BufRead, BufReader, Lines, PipeReader, PipeWriter, Write};

use khagan_rules::Catalogue;
use khagan_zen::uci;

use crate::nets::shipped;

/// The path is taken as the start of a game like chess.
fn loader(path: &std::path::Path, catalogue: &mut Catalogue) -> Result<(), String> {
    let text = format!("extends = \"horde\"\nstart = \"{}\"", path.display());
    catalogue.add("own", &text).map_err(|error| error.to_string())
}

/// Everything that Zen says to a script that it is given at once.
fn answers(script: &str) -> String {
    let mut output = Vec::new();
    uci::run(Catalogue::built_in(), loader, script.as_bytes(), &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

fn lines_with<'a>(text: &'a str, start: &str) -> Vec<&'a str> {
    text.lines().filter_map(|line| line.strip_prefix(start)).collect()
}

struct Talk(PipeWriter, Lines<BufReader<PipeReader>>);

impl Talk {
    fn new() -> Talk {
        let ((input, commands), (answers, output)) = (io::pipe().unwrap(), io::pipe().unwrap());
        std::thread::spawn(move || {
            uci::run(Catalogue::built_in(), loader, BufReader::new(input), output)
        });
        Talk(commands, BufReader::new(answers).lines())
    }

    /// Says `commands`, and returns what comes up to a line that begins with `until`.
    fn ask(&mut self, commands: &str, until: &str) -> String {
        writeln!(self.0, "{commands}").unwrap();
        let mut heard = String::new();
        loop {
            let line = self.1.next().unwrap().unwrap();
            heard += &format!("{line}\n");
            if line.starts_with(until) {
                return heard;
            }
        }
    }
}

#[test]
fn declares_its_own_options_and_each_games() {
    let text = answers("uci");
    let declared = [
        "UCI_Variant",
        "VariantPath",
        "Level",
        "Hash",
        "Threads",
        "MultiPV",
        "Move Overhead",
        "Ponder",
    ];
    for name in declared.into_iter().chain(["you-range", "en-passant", "white-supers"]) {
        assert_eq!(lines_with(&text, &format!("option name {name} type ")).len(), 1, "{name}");
    }
    assert!(text.contains(" var t3rminator-horde") && text.ends_with("uciok\n"));
}

#[test]
fn each_limit_ends_a_search() {
    let limits = [
        "depth 3",
        "nodes 500",
        "movetime 5",
        "wtime 200 btime 9999999 winc 1 binc 1 movestogo 9",
        "wtime -5",
        "depth 0",
    ];
    let text = answers(&limits.map(|limit| format!("go {limit}\n")).concat());
    assert_eq!(
        lines_with(&text, "bestmove ").iter().filter(|mv| !mv.contains("none")).count(),
        limits.len()
    );
    let text = answers("position fen kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1\ngo mate 2");
    assert!(text.contains("score mate 2") && text.contains("bestmove a1a6 ponder "), "{text}");
    let text = answers("go searchmoves h2h3 a2a3 depth 4");
    assert!(text.contains("bestmove h2h3") || text.contains("bestmove a2a3"), "{text}");
}

#[test]
fn gives_as_many_lines_as_asked_for() {
    let text =
        answers("setoption name multipv value 3\nsetoption name Threads value 2\ngo depth 4");
    let last = lines_with(&text, "info depth 4 ");
    assert!(
        last.iter().any(|line| line.contains("multipv 3 ")) && !text.contains("multipv 4"),
        "{text}"
    );
}

#[test]
fn says_none_once_the_game_is_over() {
    assert!(
        answers("position startpos moves f2f3 e7e5 g2g4 d8h4\ngo depth 2")
            .ends_with("bestmove (none)\n")
    );
}

#[test]
fn answers_isready_and_stop_while_it_thinks() {
    let mut zen = Talk::new();
    zen.ask("go infinite", "info depth 3 ");
    assert!(!zen.ask("isready", "readyok").contains("bestmove"));
    assert!(!zen.ask("stop", "bestmove").contains("(none)"));
}

#[test]
fn holds_its_move_while_it_ponders() {
    for release in ["ponderhit", "stop"] {
        let mut zen = Talk::new();
        zen.ask("go ponder depth 2", "info depth 2 ");
        assert!(!zen.ask("isready\nisready", "readyok").contains("bestmove"));
        zen.ask(release, "bestmove");
        // The clock does not run either.
        assert!(!zen.ask("go ponder wtime 1 btime 1", "info depth 7 ").contains("bestmove"));
        zen.ask(release, "bestmove");
    }
}

#[test]
fn a_games_option_may_come_before_or_after_the_game() {
    let (option, game) =
        ("setoption name you-range value 2\n", "setoption name UCI_Variant value illogichess\n");
    let count = "position fen 7u/8/8/8/8/8/8/U7 w - - 0 1\ngo perft 1";
    for (script, moves) in [([option, game], 6), ([game, option], 6), ([game, ""], 3)] {
        assert!(
            answers(&(script.concat() + count)).ends_with(&format!("Nodes searched: {moves}\n"))
        );
    }
}

#[test]
fn a_variant_path_adds_games() {
    let fen = "4k3/8/8/8/8/8/PP6/8 w - - 0 1";
    let text = answers(&format!(
        "setoption name VariantPath value {fen}\nsetoption name UCI_Variant value own\nd"
    ));
    assert!(text.contains(" var own") && text.ends_with(&format!("{fen}\n")), "{text}");
}

#[test]
fn a_bad_line_gets_its_reason_and_changes_nothing() {
    let cases = [
        ("hello", "unknown command"),
        ("go depth x", "expected a whole number"),
        ("go depth", "expected a whole number"),
        ("setoption name Skill Level value 9", "from 1 to 8"),
        ("go perft 999", "from 1 to 20"),
        ("setoption", "expected `setoption name"),
        ("setoption name value", "no such option"),
        ("setoption name Hash value 0", "from 1 to"),
        ("setoption name Level value Easy", "Calm, Casual"),
        ("setoption name UCI_Variant value go", "go"),
        ("setoption name you-range value 9", "you-range"),
        ("setoption name Without value luck", "null-move"),
        ("setoption name VariantPath value nonsense", "start"),
        ("setoption name EvalFile value /no/such/net", "cannot be read"),
    ];
    for (line, reason) in cases {
        let text = answers(&format!("position startpos moves d2d4\n{line}\nd"));
        let [complaint, fen] = lines_with(&text, "info string ")[..] else {
            panic!("{line}: {text}")
        };
        assert!(
            complaint.contains(reason) && fen.contains("/3P4/") && text.lines().count() == 2,
            "{line}: {text}"
        );
    }
}

#[test]
fn plays_on_without_a_net_that_is_for_other_rules() {
    let text = answers(&format!(
        "setoption name EvalFile value {}\ngo depth 3",
        shipped("horde").display()
    ));
    assert!(
        text.contains("is refused") && text.contains("other rules") && text.contains("bestmove "),
        "{text}"
    );
}

#[test]
fn a_search_by_depth_does_not_see_through_fog() {
    let start = "setoption name UCI_Variant value fogofwar\nposition startpos moves e2e3 d7d6 f1b5";
    let heard = answers(&format!("{start}\ngo depth 4\n"));
    // With sight, it would name the hidden Bishop's reply.
    assert!(heard.contains("bestmove") && !heard.contains("ponder"), "{heard}");
}

fn best_move(script: &str) -> String {
    let text = answers(script);
    lines_with(&text, "bestmove ")[0].split(' ').next().unwrap().into()
}

#[test]
fn a_bad_position_is_never_answered_from_the_one_before() {
    for (line, reason) in [
        ("position", "expected `startpos`"),
        ("position fen 8/8 w", "bad FEN"),
        ("position startpos moves e2e4 e2e4", "move 2 (e2e4)"),
    ] {
        let text = answers(&format!("position startpos moves d2d4\n{line}\ngo depth 2"));
        assert!(text.contains(reason) && text.contains("bestmove (none)"), "{line}: {text}");
    }
}

#[test]
fn it_plays_on_past_an_end_that_was_not_claimed() {
    let shuffle = "b1c3 b8c6 c3b1 c6b8 ".repeat(2);
    let reply = best_move(&format!("position startpos moves {shuffle} e2e4\ngo depth 4"));
    assert!(reply[1..2].contains(['7', '8']), "{reply}");
    assert_ne!(best_move(&format!("position startpos moves {shuffle}\ngo depth 4")), "(none)");
    assert_eq!(best_move("position fen 6k1/8/6K1/8/8/8/8/R7 w - - 120 90\ngo depth 4"), "a1a8");
}

#[test]
fn it_takes_the_options_and_words_that_clients_send() {
    let castled = "position fen rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R w HAha - 0 1 moves b1h1\nd";
    for game in ["Chess", "ATOMIC", "chess960"] {
        let set_up = format!(
            "setoption name uci_chess960 value True\nsetoption name UCI_Variant value {game}"
        );
        assert!(answers(&format!("{set_up}\n{castled}")).contains("/R4RK1 b kq"), "{game}");
    }
    let later = "position startpos moves e2e4\nsetoption name Chess960 value ON\nd";
    assert!(answers(later).contains("/4P3/"));
    let text = answers("setoption name UCI_ShowWDL value true\ngo sideways 3 depth 2");
    let line = lines_with(&text, "info depth 2")[0].split_once(" wdl ").unwrap().1;
    assert_eq!(line.split(' ').take(3).map(|it| it.parse::<u32>().unwrap()).sum::<u32>(), 1000);
    assert!(text.contains("passed over \"sideways 3\""));
    let weak = answers("setoption name Skill Level value 1\ngo depth 9");
    assert!(weak.contains("bestmove") && !weak.contains("info depth 9"), "{weak}");
}

#[test]
fn it_plays_the_kin_of_antichess_that_clients_know() {
    let offered = answers("uci");
    let castles = "position fen r3k3/7p/8/8/8/8/1P6/4K2R w Kq - 0 1 moves h1h7 e8c8\nd";
    // White is stuck, with more pieces than Black.
    let stuck = "position fen 8/8/8/p7/P7/P7/8/8 w - - 0 1\ngo depth 1";
    for (game, winner) in [("giveaway", "White wins"), ("suicide", "Black wins")] {
        assert!(offered.contains(&format!(" var {game}")), "{game}");
        let text = answers(&format!("setoption name UCI_Variant value {game}\n{castles}\n{stuck}"));
        assert!(text.contains("2kr4/7R/") && text.contains(winner), "{text}");
    }
}

#[test]
fn a_users_own_game_goes_before_an_extra_one_of_its_name() {
    let (mut catalogue, mut output) = (Catalogue::built_in(), Vec::new());
    catalogue.add("giveaway", "extends = \"horde\"").unwrap();
    let script = "setoption name UCI_Variant value giveaway\nd";
    uci::run(catalogue, loader, script.as_bytes(), &mut output).unwrap();
    assert!(String::from_utf8(output).unwrap().contains("/PPPPPPPP/PPPPPPPP/"));
}

#[test]
fn it_reads_a_variants_ini() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../rules/tests/peer-variants.ini");
    let text = answers(&format!(
        "setoption name VariantPath value {path}\nsetoption name UCI_Variant value illogichess-no-swap\ngo depth 2"
    ));
    assert!(text.contains("left out orda-mirror (line 5): it is built in"), "{text}");
    assert!(!text.contains("setoption ") && !text.contains("(none)"), "{text}");
}
