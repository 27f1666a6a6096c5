//! Lets through only the workbench's own page, on this computer.

use axum::extract::{Request, State};
use axum::http::{HeaderValue, Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

/// The editor library adds styles of its own; no script runs but the server's files.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; connect-src 'self'; \
                      img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const HEADERS: [(&str, &str); 4] = [
    ("content-security-policy", POLICY),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = match refusal(&request, port) {
        Some(why) => (StatusCode::FORBIDDEN, format!("{why}; open http://127.0.0.1:{port}/\n")).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn refusal(request: &Request, port: u16) -> Option<&'static str> {
    let all = |name| request.headers().get_all(name).iter().map(|value| value.to_str().unwrap_or_default());
    // Another site's name can be made to resolve to this computer, but its `Host` gives it away.
    let is_own = |host: &str| {
        let (name, given) = host.split_once(':').unwrap_or((host, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && given.parse() == Ok(port)
    };
    let hosts: Vec<&str> = all("host").collect();
    let host = match hosts[..] {
        [host] if is_own(host) && request.uri().authority().is_none_or(|named| named == host) => host,
        _ => return Some("the workbench answers to no other host name"),
    };
    // A link on another page may lead to the workbench, and do no more.
    let is_visit = request.method() == Method::GET && request.uri().path() == "/";
    let is_foreign = all("origin").any(|origin| origin.strip_prefix("http://") != Some(host))
        || !is_visit && all("sec-fetch-site").any(|site| !matches!(site, "same-origin" | "none"));
    is_foreign.then_some("the workbench answers to no other site")
}
