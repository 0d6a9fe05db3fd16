//! `khagan serve`: the site.

use std::io::{ErrorKind, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener, ToSocketAddrs};
use std::path::PathBuf;

use anyhow::{Context, bail};
use clap::ValueEnum;
use clap::builder::BoolishValueParser;
use khagan_rules::Catalogue;
use khagan_server::{Config, Server, Storage};
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

const PORT: u16 = 8080;
/// Room for everyone to reconnect at once.
const BACKLOG: u32 = 16_384;

#[derive(clap::Parser)]
pub struct Args {
    /// The address to listen on; port 0 takes any free port [default: 127.0.0.1:8080]
    #[arg(long, value_name = "ADDR", env = "KHAGAN_LISTEN")]
    listen: Option<String>,
    /// Let the local network in, and print a QR code for phones
    #[arg(long, env = "KHAGAN_LAN", value_parser = BoolishValueParser::new())]
    lan: bool,
    #[command(flatten)]
    storage: StorageArgs,
    /// The NATS server through which several nodes tell each other of moves
    #[arg(long, value_name = "URL", env = "KHAGAN_NATS", hide_env_values = true)]
    #[arg(requires = "database")]
    nats: Option<String>,
    /// The address that people use, such as https://chess.example.org
    #[arg(long, value_name = "URL", env = "KHAGAN_PUBLIC_URL", value_parser = origin)]
    public_url: Option<String>,
    /// Believe the X-Forwarded-* headers of the proxy at this address
    #[arg(long, value_name = "IP", env = "KHAGAN_TRUSTED_PROXY", value_delimiter = ',')]
    trusted_proxy: Vec<IpAddr>,
    /// Serve Prometheus metrics at /metrics
    #[arg(long, env = "KHAGAN_METRICS", value_parser = BoolishValueParser::new())]
    metrics: bool,
    /// Turn the rate limits off, as for a load test
    #[arg(long, env = "KHAGAN_NO_RATE_LIMITS", value_parser = BoolishValueParser::new())]
    no_rate_limits: bool,
    /// The most sockets and streams on this node
    #[arg(long, value_name = "N", env = "KHAGAN_MAX_SOCKETS", default_value_t = Config::MAX_SOCKETS)]
    max_sockets: usize,
    /// The most unfinished tables on the site
    #[arg(long, value_name = "N", env = "KHAGAN_MAX_TABLES", default_value_t = Config::MAX_TABLES)]
    max_tables: usize,
    /// The threads that Zen thinks on [default: one for each core, up to 8]
    #[arg(long, value_name = "N", env = "KHAGAN_ZEN_THREADS")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..))]
    zen_threads: Option<u8>,
    #[command(flatten)]
    nets: super::nets::NetArgs,
    /// Puzzles as `khagan puzzles` prints them, which replace their games' own. May be repeated
    #[arg(long, value_name = "FILE", env = "KHAGAN_PUZZLES")]
    puzzles: Vec<PathBuf>,
    /// The minutes of each hour in which one idle thread may look for puzzles; 0 turns that off
    #[arg(long, value_name = "N", env = "KHAGAN_MINING_MINUTES", default_value_t = Config::MINING_MINUTES)]
    #[arg(value_parser = clap::value_parser!(u64).range(..=60))]
    mining_minutes: u64,
    /// How much is logged to standard error: off, error, warn, info or debug
    #[arg(long, value_name = "LEVEL", env = "KHAGAN_LOG", default_value = "info")]
    log: LevelFilter,
    /// How each line of the log is written
    #[arg(long, value_name = "FORMAT", env = "KHAGAN_LOG_FORMAT", default_value = "text")]
    log_format: LogFormat,
}

#[derive(Clone, Copy, ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

#[derive(clap::Args)]
pub struct StorageArgs {
    /// The folder for the site's data [default: khagan, in your data folder]
    #[arg(long, global = true, value_name = "DIR", env = "KHAGAN_DATA")]
    data: Option<PathBuf>,
    /// A PostgreSQL database to use in place of a folder
    #[arg(
        long,
        global = true,
        value_name = "URL",
        env = "KHAGAN_DATABASE",
        hide_env_values = true
    )]
    database: Option<String>,
}

impl StorageArgs {
    pub fn storage(self) -> anyhow::Result<Storage> {
        if let Some(url) = self.database {
            return Ok(Storage::Postgres(url));
        }
        let folder = self.data.or_else(|| Some(dirs::data_dir()?.join("khagan")));
        folder.map(Storage::Folder).context("you have no data folder; name one with --data")
    }
}

fn origin(url: &str) -> Result<String, &'static str> {
    let url = url.trim_end_matches('/');
    match url.strip_prefix("https://").or_else(|| url.strip_prefix("http://")) {
        Some(host) if !host.is_empty() && !host.contains(['/', '?', '#', ' ']) => {
            Ok(url.to_owned())
        }
        _ => Err("expected a scheme and a host with no path, such as https://chess.example.org"),
    }
}

pub fn run(args: Args, catalogue: Catalogue) -> anyhow::Result<()> {
    start_logging(args.log, args.log_format);
    tokio::runtime::Runtime::new()?.block_on(serve(args, catalogue))
}

async fn serve(args: Args, catalogue: Catalogue) -> anyhow::Result<()> {
    let listener = listen(args.listen.as_deref(), args.lan)?;
    let bound = listener.local_addr()?;
    let mut config = Config::new(args.storage.storage()?, catalogue);
    config.nets = args.nets.load_for_any(&config.catalogue);
    for path in &args.puzzles {
        config.puzzles.extend(super::puzzles::read(path, &config.catalogue)?);
    }
    config.mining_an_hour = std::time::Duration::from_secs(60 * args.mining_minutes);
    config.page = crate::page::FILES;
    config.nats = args.nats;
    config.public_url = args.public_url;
    config.trusted_proxies = args.trusted_proxy;
    config.metrics = args.metrics;
    config.rate_limits = !args.no_rate_limits;
    config.max_sockets = args.max_sockets;
    config.max_tables = args.max_tables;
    config.zen_threads = args.zen_threads.map_or(config.zen_threads, usize::from);
    if args.lan && config.public_url.is_none() {
        config.public_url = Some(format!("http://{}", lan_address(bound)?));
    }
    let for_phones = config.public_url.clone().filter(|_| args.lan);
    let stop = stop_signal()?;
    let server = Server::open(config).await?;
    greet(bound, for_phones.as_deref())?;
    Ok(server.serve(listener, stop).await?)
}

fn start_logging(level: LevelFilter, format: LogFormat) {
    let filter = Targets::new()
        .with_target("khagan", level)
        .with_target("sqlx", LevelFilter::OFF)
        .with_default(level.min(LevelFilter::WARN));
    // A log that cannot be written, as on a full disk, must not stop the games.
    let lines =
        tracing_subscriber::fmt::layer().with_writer(std::io::stderr).log_internal_errors(false);
    let lines = match format {
        LogFormat::Text => lines.with_target(false).boxed(),
        LogFormat::Json => lines.json().flatten_event(true).boxed(),
    };
    tracing_subscriber::registry().with(lines.with_filter(filter)).init();
}

fn listen(wanted: Option<&str>, lan: bool) -> anyhow::Result<TcpListener> {
    let host = IpAddr::from(if lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST });
    let address = match wanted.map(|text| (text, text.parse::<u16>())) {
        None => SocketAddr::new(host, PORT),
        Some((_, Ok(port))) => SocketAddr::new(host, port),
        Some((text, Err(_))) => (text.to_socket_addrs().ok().and_then(|mut all| all.next()))
            .with_context(|| {
                format!("--listen {text}: expected an address such as 127.0.0.1:8080")
            })?,
    };
    match bind(address) {
        Err(error) if error.kind() == ErrorKind::AddrInUse => bail!(
            "port {} is taken by another program; choose another with --listen, such as --listen {}",
            address.port(),
            SocketAddr::new(address.ip(), address.port().wrapping_add(1)),
        ),
        bound => bound.with_context(|| format!("cannot listen on {address} (--listen)")),
    }
}

pub(super) fn bind(address: SocketAddr) -> std::io::Result<TcpListener> {
    let socket = match address {
        SocketAddr::V4(_) => tokio::net::TcpSocket::new_v4()?,
        SocketAddr::V6(_) => tokio::net::TcpSocket::new_v6()?,
    };
    // On Unix this allows a quick restart. On Windows it would let two servers share a port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)?.into_std()
}

fn lan_address(bound: SocketAddr) -> anyhow::Result<SocketAddr> {
    if !bound.ip().is_unspecified() {
        return Ok(bound);
    }
    let interfaces = if_addrs::get_if_addrs().context("cannot list the network's interfaces")?;
    let up = interfaces.iter().filter(|interface| interface.is_oper_up());
    let address = likeliest_lan(up.map(|interface| interface.ip())).context(
        "this machine is on no network; join one, or give its address with --listen or --public-url",
    )?;
    Ok(SocketAddr::new(address.into(), bound.port()))
}

/// Homes and clubs mostly use 192.168.x.x, and containers' bridges 172.x.x.x.
fn likeliest_lan(addresses: impl Iterator<Item = IpAddr>) -> Option<Ipv4Addr> {
    let usable = addresses.filter_map(|address| match address {
        IpAddr::V4(address) if !address.is_loopback() => Some(address),
        _ => None,
    });
    usable.min_by_key(|address| match address.octets() {
        [192, 168, ..] => 0,
        [10, ..] => 1,
        _ if address.is_private() => 2,
        _ if address.is_link_local() => 4,
        _ => 3,
    })
}

fn greet(mut bound: SocketAddr, for_phones: Option<&str>) -> anyhow::Result<()> {
    if bound.ip().is_unspecified() {
        bound.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    let mut out = std::io::stdout().lock();
    writeln!(out, "Khagan is at http://{bound}")?;
    if let Some(url) = for_phones {
        let code = QrCode::new(url)?.render::<Dense1x2>().build();
        writeln!(out, "On this network it is at {url}")?;
        // Black on white, whatever the terminal's own colours are.
        let coloured = crate::terminal::obeys_escapes(&out);
        let (on, off) = if coloured { ("\x1b[30;107m", "\x1b[0m") } else { ("", "") };
        code.lines().try_for_each(|line| writeln!(out, "{on}{line}{off}"))?;
    }
    Ok(())
}

#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
    })
}

/// Once its console is closed a process has five seconds, which is more than the server waits.
#[cfg(windows)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_shutdown};
    let (mut interrupt, mut broken) = (ctrl_c()?, ctrl_break()?);
    let (mut closed, mut shut_down) = (ctrl_close()?, ctrl_shutdown()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = broken.recv() => {}
            _ = closed.recv() => {}
            _ = shut_down.recv() => {}
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rooms_network_is_chosen_over_loopback_and_bridges() {
        let choose = |all: &[&str]| likeliest_lan(all.iter().map(|text| text.parse().unwrap()));
        let home = choose(&["127.0.0.1", "172.17.0.1", "fe80::1", "192.168.1.20", "10.8.0.2"]);
        assert_eq!(home, Some(Ipv4Addr::new(192, 168, 1, 20)));
        assert_eq!(choose(&["127.0.0.1", "::1"]), None);
    }
}
