//! Requests to the server, and its streams.

use std::fmt;
use std::io::{BufRead, BufReader};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Result, ensure};
use serde::de::DeserializeOwned;
use serde_json::Value;
use ureq::http::Response;
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::typestate::WithoutBody;
use ureq::{Agent, Body, RequestBuilder};

/// How long an answer may take, and how long a stream may be silent.
const PATIENCE: Duration = Duration::from_secs(20);
/// A stream is opened anew after this long, which also frees the reader of one that has died.
const STREAM_LIFE: Duration = Duration::from_secs(3600);
const FIRST_REST: Duration = Duration::from_millis(250);
const LONGEST_REST: Duration = Duration::from_secs(5);
const POST_TRIES: u32 = 4;

pub struct Client {
    agent: Agent,
    address: String,
    authorization: String,
}

#[derive(Debug)]
pub enum Failure {
    /// Sending the same again would get the same answer.
    Refused {
        status: u16,
        is_late: bool,
        why: String,
    },
    Passing(String),
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Failure::Refused { why, .. } | Failure::Passing(why)) = self;
        f.write_str(why)
    }
}

impl std::error::Error for Failure {}

/// The system's certificates, so that a club's own authority is believed. Mozilla's stand in.
fn trusted_roots() -> RootCerts {
    let found = rustls_native_certs::load_native_certs().certs;
    let roots: Vec<_> = found.iter().map(|der| Certificate::from_der(der).to_owned()).collect();
    if roots.is_empty() { RootCerts::WebPki } else { RootCerts::new_with_certs(&roots) }
}

impl Client {
    pub fn new(address: &str, token: &str) -> Result<Client> {
        let is_address = address.starts_with("http://") || address.starts_with("https://");
        ensure!(is_address, "--server must begin with http:// or https://");
        let config = Agent::config_builder()
            .tls_config(TlsConfig::builder().root_certs(trusted_roots()).build())
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_global(Some(PATIENCE))
            .build();
        Ok(Client {
            agent: config.into(),
            address: address.trim_end_matches('/').to_owned(),
            authorization: format!("Bearer {}", token.trim()),
        })
    }

    pub fn get(&self, path: &str) -> Result<Value, Failure> {
        judge(self.asking_for(path).call()).map(read_json)
    }

    fn asking_for(&self, path: &str) -> RequestBuilder<WithoutBody> {
        let request = self.agent.get(format!("{}{path}", self.address));
        request.header("authorization", &self.authorization)
    }

    /// A thread does the asking and the reading, as silence could not be noticed otherwise.
    fn lines(&self, path: &str) -> Receiver<Result<String, Failure>> {
        let request = self.asking_for(path).config().timeout_global(Some(STREAM_LIFE)).build();
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || match judge(request.call()) {
            Ok(body) => {
                let mut lines = BufReader::new(body.into_reader()).lines().map_while(Result::ok);
                lines.try_for_each(|line| sender.send(Ok(line)))
            }
            Err(failure) => sender.send(Err(failure)),
        });
        receiver
    }

    /// Everything that a bot sends is safe to send twice, so a failure that may pass is retried.
    pub fn post(&self, path: &str, fields: &Value) -> Result<(), Failure> {
        let mut tries = 1;
        loop {
            let request = self.agent.post(format!("{}{path}", self.address));
            let request = request.header("authorization", &self.authorization);
            match judge(request.content_type("application/json").send(fields.to_string())) {
                Err(Failure::Passing(_)) if tries < POST_TRIES => {
                    std::thread::sleep(FIRST_REST * tries);
                    tries += 1;
                }
                // Reading the answer frees its connection for the next request.
                answer => return answer.map(read_json).map(drop),
            }
        }
    }

    /// Hands a stream's lines to `hear`, all that have arrived at a time, until it returns false
    /// or either side refuses. A stream that is lost, or a failure that may pass, opens it anew.
    pub fn follow<T: DeserializeOwned>(
        &self,
        path: &str,
        mut hear: impl FnMut(Vec<T>) -> Result<bool>,
    ) -> Result<()> {
        let mut rest = FIRST_REST;
        loop {
            let Err(error) = self.listen(path, &mut rest, &mut hear) else { return Ok(()) };
            match error.downcast_ref() {
                Some(Failure::Passing(why)) if rest == FIRST_REST => eprintln!("{why}; retrying."),
                Some(Failure::Passing(_)) => {}
                _ => return Err(error),
            }
            std::thread::sleep(rest);
            rest = (rest * 2).min(LONGEST_REST);
        }
    }

    fn listen<T: DeserializeOwned>(
        &self,
        path: &str,
        rest: &mut Duration,
        hear: &mut impl FnMut(Vec<T>) -> Result<bool>,
    ) -> Result<()> {
        let lines = self.lines(path);
        while let Ok(first) = lines.recv_timeout(PATIENCE) {
            let texts = [first?]
                .into_iter()
                .chain(lines.try_iter().flatten())
                .filter(|line| !line.is_empty());
            let news: Result<_, _> = texts.map(|text| serde_json::from_str(&text)).collect();
            let cut =
                |error| Failure::Passing(format!("A line from the server is broken: {error}"));
            if !hear(news.map_err(cut)?)? {
                return Ok(());
            }
            *rest = FIRST_REST;
        }
        Err(Failure::Passing("The connection to the server was lost".to_owned()).into())
    }
}

fn read_json(mut body: Body) -> Value {
    serde_json::from_slice(&body.read_to_vec().unwrap_or_default()).unwrap_or_default()
}

fn judge(sent: Result<Response<Body>, ureq::Error>) -> Result<Body, Failure> {
    let response = sent.map_err(|cause| Failure::Passing(cause.to_string()))?;
    let status = response.status();
    if status.is_success() {
        return Ok(response.into_body());
    }
    let problem = read_json(response.into_body());
    let why = problem["error"].as_str().map_or(format!("the server says {status}"), str::to_owned);
    Err(match status.as_u16() {
        429 | 500.. => Failure::Passing(why),
        status => Failure::Refused { status, is_late: problem["code"] == "conflict", why },
    })
}
