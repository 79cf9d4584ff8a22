//! Serves the live page on 127.0.0.1: its files, a feed that waits for news, and the wishes of whoever looks at it.

use std::collections::{HashMap, VecDeque};
use std::io::Read;
use std::net::Ipv4Addr;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use formicary::console::FRAME_FORMAT;
use include_dir::{Dir, include_dir};
use serde::Serialize;
use serde_json::json;
use tiny_http::{Header, Method, Request, Response, Server};

use super::wish::{Pace, Wish};
use crate::cli::charts::uplot;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/javascript/page");
/// The page loads nothing from elsewhere, and no other page may frame it.
const POLICY: &str = "default-src 'self'; frame-ancestors 'none'";
const USUAL_PORT: u16 = 21080;
const LONGEST_WAIT: Duration = Duration::from_secs(20);
const LONGEST_WISH: u64 = 2048;
const NOTES_KEPT: usize = 30;
const LONGEST_NOTE: usize = 1000;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Source {
    Server { name: String },
    Sim(Pace),
}

#[derive(Clone)]
pub struct Page(Arc<Shared>);

struct Shared {
    server: Server,
    port: u16,
    files: HashMap<String, Vec<u8>>,
    news: Mutex<News>,
    changed: Condvar,
}

#[derive(Serialize)]
struct News {
    serial: u64,
    source: Source,
    /// The creep that was last clicked.
    following: Option<String>,
    /// Why no frames come.
    fault: Option<String>,
    /// The bot's own JSON.
    #[serde(skip)]
    frame: String,
    notes: VecDeque<String>,
}

/// A status, a type of content, and the content.
type Reply = (u16, &'static str, Vec<u8>);

impl Page {
    /// Takes the port. Installs the chart library on first use.
    pub fn open(port: Option<u16>, source: Source) -> Result<Self> {
        let (script, style) = uplot()?;
        let own = FILES.files().map(|file| (file.path().display().to_string(), file.contents().to_vec()));
        let files = own.chain([("uplot.js".into(), script.into()), ("uplot.css".into(), style.into())]).collect();
        let listen = |port| Server::http((Ipv4Addr::LOCALHOST, port));
        let server = port.map_or_else(|| listen(USUAL_PORT).or_else(|_| listen(0)), listen);
        let server = server.map_err(|error| anyhow!("cannot serve the page on that port ({error}): choose another"))?;
        let port = server.server_addr().to_ip().context("the page has no address")?.port();
        let (frame, notes) = ("null".into(), VecDeque::new());
        let news = Mutex::new(News { serial: 1, source, following: None, fault: None, frame, notes });
        Ok(Self(Arc::new(Shared { server, port, files, news, changed: Condvar::new() })))
    }

    /// Answers browsers from now on, and says where.
    pub fn serve(&self, grant: impl Fn(Wish) + Send + Sync + 'static) {
        eprintln!("Open http://127.0.0.1:{}/ in a browser. Ctrl-C ends it.", self.0.port);
        let (page, grant) = (self.clone(), Arc::new(grant));
        thread::spawn(move || {
            for request in page.0.server.incoming_requests() {
                let (page, grant) = (page.clone(), grant.clone());
                // Each on its own thread, since the feed waits.
                thread::spawn(move || page.answer(request, &*grant));
            }
        });
    }

    pub fn show(&self, frame: &str) {
        if !frame.starts_with(&format!(r#"{{"format":{FRAME_FORMAT},"#)) {
            return self.warn("This bot is another release of Formicary, which the page cannot show.".into());
        }
        self.publish(|news| (news.frame, news.fault) = (frame.into(), None));
    }

    /// Says, until the next frame, why none comes.
    pub fn warn(&self, words: String) {
        self.publish(|news| news.fault = Some(words));
    }

    /// Adds a line of plain text to the page's console.
    pub fn note(&self, text: &str) {
        self.publish(|news| {
            news.notes.push_front(text.chars().take(LONGEST_NOTE).collect());
            news.notes.truncate(NOTES_KEPT);
        });
    }

    fn news(&self) -> MutexGuard<'_, News> {
        self.0.news.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn publish(&self, change: impl FnOnce(&mut News)) {
        let mut news = self.news();
        change(&mut news);
        news.serial += 1;
        self.0.changed.notify_all();
    }

    fn answer(&self, mut request: Request, grant: &dyn Fn(Wish)) {
        let url = request.url().to_owned();
        let (path, query) = url.split_once('?').unwrap_or((&url, ""));
        let (status, kind, content) = match (request.method(), path) {
            _ if !self.is_from_the_page(&request) => refusal(403, "only this page's own address is answered"),
            (Method::Post, "/wish") => self.take_wish(&mut request, grant),
            (Method::Get, "/feed") => self.feed(query),
            (Method::Get, "/") => self.file("index.html"),
            (Method::Get, _) => self.file(path.trim_start_matches('/')),
            _ => refusal(405, "no such request"),
        };
        let headers = [
            ("Content-Type", kind),
            ("Content-Security-Policy", POLICY),
            ("X-Content-Type-Options", "nosniff"),
            ("Cache-Control", "no-store"),
        ];
        let headers = headers.into_iter().flat_map(|(name, value)| Header::from_bytes(name, value));
        // A browser that has left needs no answer.
        let _ =
            request.respond(headers.fold(Response::from_data(content).with_status_code(status), Response::with_header));
    }

    /// Another site can point its own name at 127.0.0.1, which `Host` gives away, or post here, which `Origin` does.
    fn is_from_the_page(&self, request: &Request) -> bool {
        let header = |name| request.headers().iter().find(|it| it.field.equiv(name)).map(|it| it.value.as_str());
        let Some(host) = header("Host") else { return false };
        // Any port will do, so that the page can be reached through a tunnel.
        ["127.0.0.1", "localhost"].contains(&host.split(':').next().unwrap_or_default())
            && header("Origin").map_or(*request.method() == Method::Get, |origin| origin == format!("http://{host}"))
    }

    fn file(&self, name: &str) -> Reply {
        let kind = match name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css",
            Some("svg") => "image/svg+xml",
            _ => "text/javascript",
        };
        self.0.files.get(name).map_or_else(|| refusal(404, "no such file"), |content| (200, kind, content.clone()))
    }

    /// Waits until there is more than the page has `seen`.
    fn feed(&self, query: &str) -> Reply {
        let seen = query.strip_prefix("seen=").and_then(|serial| serial.parse().ok());
        let waited = self.0.changed.wait_timeout_while(self.news(), LONGEST_WAIT, |news| Some(news.serial) == seen);
        let news = &*waited.unwrap_or_else(PoisonError::into_inner).0;
        (200, "application/json", format!(r#"{{"news":{},"frame":{}}}"#, json!(news), news.frame).into())
    }

    fn take_wish(&self, request: &mut Request, grant: &dyn Fn(Wish)) -> Reply {
        let wish = match serde_json::from_reader(request.as_reader().take(LONGEST_WISH)) {
            Ok(wish) => wish,
            Err(error) => return refusal(400, &error.to_string()),
        };
        if matches!(self.news().source, Source::Server { .. }) && !matches!(wish, Wish::Room(_) | Wish::Order(_)) {
            return refusal(403, "on a live server, the page only looks and gives orders");
        }
        match &wish {
            Wish::Pace(pace) => self.publish(|news| news.source = Source::Sim(*pace)),
            Wish::Room(subject) => self.publish(|news| news.following.clone_from(&subject.creep)),
            _ => {}
        }
        grant(wish);
        (200, "text/plain", Vec::new())
    }
}

fn refusal(status: u16, reason: &str) -> Reply {
    (status, "text/plain; charset=utf-8", reason.into())
}
