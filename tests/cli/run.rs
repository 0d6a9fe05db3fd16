use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

pub const KHAGAN: &str = env!("CARGO_BIN_EXE_khagan");

pub struct Run {
    pub succeeded: bool,
    pub out: String,
    pub err: String,
}

pub fn khagan_in(folder: &Path, arguments: &[&str], input: &[u8]) -> Run {
    let mut command = Command::new(KHAGAN);
    command.args(arguments).current_dir(folder).env_remove("KHAGAN_VARIANTS");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(!err.contains("panicked"), "{err}");
    Run { succeeded: output.status.success(), out, err }
}

pub fn khagan(arguments: &[&str]) -> Run {
    khagan_in(&std::env::temp_dir(), arguments, b"")
}

impl Run {
    #[track_caller]
    pub fn output(self) -> String {
        assert!(self.succeeded, "{}", self.err);
        self.out
    }

    #[track_caller]
    pub fn fails_with(self, parts: &[&str]) {
        assert!(!self.succeeded, "it succeeded: {}", self.out);
        for part in parts {
            assert!(self.err.contains(part), "no `{part}` in: {}", self.err);
        }
    }
}
