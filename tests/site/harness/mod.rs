//! Servers, their data and their visitors. Every process is a child that ends with its value.

mod client;
#[path = "../../../crates/server/src/protocol/client.rs"]
mod patch;
mod proxy;
mod services;

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::process::{Child, ChildStdout, Command, Output, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

pub use client::{Answer, Client, Socket, play};
pub use proxy::Proxy;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
pub use services::{Nats, Postgres};
use sqlx::{AssertSqlSafe, Connection, PgConnection};
use tempfile::TempDir;

pub const KHAGAN: &str = env!("CARGO_BIN_EXE_khagan");
pub const PATIENCE: Duration = Duration::from_secs(60);

#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < PATIENCE, "never happened: {what}");
        std::thread::sleep(Duration::from_millis(40));
    }
}

/// A port below those that the system hands out, so that it stays free across a restart.
fn free_port() -> u16 {
    static TAKEN: AtomicU32 = AtomicU32::new(0);
    let next =
        || 20_000 + (std::process::id() * 499 + TAKEN.fetch_add(1, Ordering::Relaxed)) % 12_000;
    let mut ports = std::iter::repeat_with(|| next() as u16);
    ports.find(|&port| reserve(port) && TcpListener::bind(("127.0.0.1", port)).is_ok()).unwrap()
}

/// Keeps the tests of other processes off a port until this one ends.
fn reserve(port: u16) -> bool {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("ports");
    std::fs::create_dir_all(&folder).unwrap();
    let lock = std::fs::File::create(folder.join(port.to_string())).unwrap();
    let taken = lock.try_lock().is_ok();
    std::mem::forget(lock);
    taken
}

pub struct Process(pub Child);

impl Process {
    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.0), signal).unwrap();
    }

    pub fn kill(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Where a site is stored.
pub struct Data {
    pub folder: TempDir,
    pub database: Option<String>,
}

impl Data {
    pub fn folder() -> Data {
        Data { folder: TempDir::new().unwrap(), database: None }
    }

    pub fn flags(&self) -> [&str; 2] {
        match &self.database {
            Some(url) => ["--database", url],
            None => ["--data", self.folder.path().to_str().unwrap()],
        }
    }

    pub fn try_admin(&self, args: &[&str]) -> Output {
        Command::new(KHAGAN).arg("admin").args(args).args(self.flags()).output().unwrap()
    }

    #[track_caller]
    pub fn admin(&self, args: &[&str]) -> String {
        let output = self.try_admin(args);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    /// The admin's command must fail, and say so much.
    #[track_caller]
    pub fn refuses(&self, args: &[&str], says: &str) {
        let output = self.try_admin(args);
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && said.contains(says), "{said}");
    }

    /// What a server says that must not start.
    pub fn fails_to_serve(&self, flags: &[&str]) -> String {
        let mut command = Command::new(KHAGAN);
        command.args(["serve", "--listen", "127.0.0.1:0"]).args(self.flags()).args(flags);
        let mut server = Process(command.stderr(Stdio::piped()).spawn().unwrap());
        eventually("the server gives up", || server.0.try_wait().unwrap().is_some());
        assert!(!server.0.wait().unwrap().success());
        std::io::read_to_string(server.0.stderr.take().unwrap()).unwrap()
    }

    /// The first column, which must be text, of a statement run behind the server's back.
    pub fn sql(&self, text: &str) -> Vec<String> {
        if let Some(url) = &self.database {
            return run_sql(url, text).unwrap();
        }
        let connection = rusqlite::Connection::open(self.file()).unwrap();
        let mut statement = connection.prepare(text).unwrap();
        statement.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
    }

    pub fn file(&self) -> std::path::PathBuf {
        self.folder.path().join("khagan.sqlite")
    }

    /// As if the site had been up for so much longer.
    pub fn let_days_pass(&self, days: i64) {
        let ms = days * 86_400_000;
        self.sql(&format!("UPDATE pulse SET beat = beat + 1, site_time = site_time + {ms}"));
    }

    pub fn serve(&self) -> Server {
        self.serve_with(&[])
    }

    pub fn serve_with(&self, flags: &[&str]) -> Server {
        let host = format!("127.0.0.1:{}", free_port());
        let fixed = ["serve", "--log", "off", "--listen", &host];
        let args = [&fixed[..], &self.flags(), flags].concat();
        let args: Vec<String> = args.into_iter().map(str::to_owned).collect();
        let (process, output) = launch(&args);
        Server { process, output, host, args }
    }
}

fn run_sql(url: &str, text: &str) -> sqlx::Result<Vec<String>> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let mut connection = PgConnection::connect(url).await?;
        let rows = sqlx::query_scalar(AssertSqlSafe(text)).fetch_all(&mut connection).await?;
        connection.close().await?;
        Ok(rows)
    })
}

pub struct Server {
    pub process: Process,
    /// What it printed after its address.
    pub output: BufReader<ChildStdout>,
    pub host: String,
    args: Vec<String>,
}

fn launch(args: &[String]) -> (Process, BufReader<ChildStdout>) {
    // With the signal ignored, a limit on file size makes writes fail as a full disk does.
    let mut command = Command::new("sh");
    command.args(["-c", r#"trap '' XFSZ; exec "$0" "$@""#, KHAGAN]).args(args);
    let mut process = Process(command.stdout(Stdio::piped()).spawn().unwrap());
    let mut output = BufReader::new(process.0.stdout.take().unwrap());
    let mut line = String::new();
    output.read_line(&mut line).unwrap();
    assert!(line.starts_with("Khagan is at http://127.0.0.1:"), "the server did not start");
    (process, output)
}

impl Server {
    /// Kills it with SIGKILL if it is running, and starts it again on the same port.
    pub fn restart(&mut self) {
        self.process.kill();
        (self.process, self.output) = launch(&self.args);
    }

    pub fn stranger(&self) -> Client {
        Client::new(&self.host)
    }

    pub fn guest(&self) -> Client {
        self.stranger().entering("/site/session", Value::Null)
    }

    pub fn member(&self, name: &str) -> Client {
        self.stranger().entering("/site/sign-up", client::credentials(name))
    }

    /// It must have been started with `--metrics`.
    pub fn metric(&self, name: &str) -> f64 {
        let text = self.stranger().request("GET", "/metrics", &[], "").text;
        let value = text.lines().find_map(|line| line.strip_prefix(&format!("khagan_{name} ")));
        value.unwrap().parse().unwrap()
    }

    /// Waits until it has stored so many more moves.
    pub fn await_moves(&self, more: u32) {
        let wanted = self.metric("moves_total") + f64::from(more);
        eventually("moves are made", || self.metric("moves_total") >= wanted);
    }
}

/// `khagan load`, playing in the background.
pub struct Load(Vec<Process>);

impl Load {
    pub const FLAGS: [&str; 2] = ["--no-rate-limits", "--metrics"];
    const RATED: &str = "--rated --games 4 --spectators 4 --rate 40 --clock 1+0";
    /// Of guests, as hashing so many passwords would take longer than any test.
    const CROWD: &str = "--games 200 --spectators 10 --rate 100 --clock 10+0";

    /// 200 games between guests, and a few rated ones.
    pub fn start(servers: &[&Server]) -> Load {
        Load::of(servers, &[Load::RATED, Load::CROWD])
    }

    /// Only the rated games.
    pub fn light(servers: &[&Server]) -> Load {
        Load::of(servers, &[Load::RATED])
    }

    /// A run for each set of flags.
    pub fn of(servers: &[&Server], runs: &[&str]) -> Load {
        let start = |flags: &&str| {
            let mut command = Command::new(KHAGAN);
            command.args(["load", "--json", "--seconds", "600"]).args(flags.split(' '));
            for server in servers {
                command.args(["--server", &format!("http://{}", server.host)]);
            }
            Process(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
        };
        let mut load = Load(runs.iter().map(start).collect());
        for run in &mut load.0 {
            let mut line = String::new();
            BufReader::new(run.0.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
            assert!(line.starts_with("Playing"), "{line}");
        }
        servers[0].await_moves(40 * runs.len() as u32);
        load
    }

    /// The last run's report, once each has found no move lost or doubled, no two clients that
    /// differ, no rating paid twice and no game lost on time.
    pub fn finish(self, server: &Server) -> Value {
        server.await_moves(40);
        self.0.iter().for_each(|run| run.signal(Signal::INT));
        let report = |mut run: Process| {
            let text = std::io::read_to_string(run.0.stdout.take().unwrap()).unwrap();
            let said = std::io::read_to_string(run.0.stderr.take().unwrap()).unwrap();
            assert!(run.0.wait().unwrap().success(), "{text}{said}");
            serde_json::from_str(&text).unwrap()
        };
        self.0.into_iter().map(report).collect::<Vec<_>>().pop().unwrap()
    }
}
