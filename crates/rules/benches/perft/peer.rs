//! Times `go perft` in a Fairy-Stockfish process.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

pub struct Peer {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Peer {
    pub fn start(path: &str) -> Peer {
        let started = Command::new(path)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut process = started.unwrap_or_else(|error| panic!("cannot start {path}: {error}"));
        let input = process.stdin.take().unwrap();
        let output = BufReader::new(process.stdout.take().unwrap());
        let mut peer = Peer { process, input, output };
        if let Ok(folder) = std::env::var("KHAGAN_PUBLIC_DATA") {
            peer.send(&format!("load {folder}/variants.ini"));
        }
        peer.send(concat!("load ", env!("CARGO_MANIFEST_DIR"), "/tests/peer-variants.ini"));
        peer
    }

    fn send(&mut self, line: &str) {
        writeln!(self.input, "{line}").unwrap();
    }

    fn read_to(&mut self, start: &str) -> String {
        let mut lines = (&mut self.output).lines().map(Result::unwrap);
        lines.find(|line| line.starts_with(start)).expect("the peer stopped")
    }

    /// Given a name that it lacks, it would silently play chess.
    pub fn knows(&mut self, game: &str) -> bool {
        self.send("uci");
        self.read_to("option name UCI_Variant").split_whitespace().any(|known| known == game)
    }

    pub fn set_up(&mut self, game: &str, fen: &str) {
        self.send(&format!("setoption name UCI_Variant value {game}\nposition fen {fen}\nisready"));
        self.read_to("readyok");
    }

    pub fn perft(&mut self, depth: u8) -> u64 {
        self.send(&format!("go perft {depth}"));
        self.read_to("Nodes searched").split_whitespace().last().unwrap().parse().unwrap()
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        self.send("quit");
        self.process.wait().unwrap();
    }
}
