//! The OpenAPI description: what the routes declare, and what holds for all of them.

use utoipa::openapi::path::{Operation, ParameterBuilder, ParameterIn};
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{self, Content, Ref, RefOr, Required, ResponseBuilder};
use utoipa::{OpenApi, PartialSchema, ToSchema};

use super::answers::Color;
use super::archive::Order;
use super::request::Flag;

const ABOUT: &str = "Play at a Khagan site from a program. Routes and fields are those of \
    lichess's Board and Bot API, and the ones marked *Added* are Khagan's own. Later releases may \
    add fields and line types. The routes under `/api/bot/game` are those under \
    `/api/board/game`, for bot accounts only.\n\n\
    Parameters may be sent in the query, as a form or as JSON. A stream is one JSON object a line, \
    with an empty line after each 5 seconds of silence. Times are milliseconds unless they say \
    otherwise, and dates count from 1970.";

#[derive(OpenApi)]
#[openapi(
    info(title = "Khagan Board and Bot API", version = "1"),
    servers((url = "/")),
    security(("token" = [])),
    components(schemas(Problem, Flag, Color, Order)),
)]
struct Preface;

#[derive(ToSchema)]
#[expect(dead_code, reason = "it describes `protocol::Problem`, whose layer knows no OpenAPI")]
struct Problem {
    /// A sentence to show.
    error: String,
    /// *Added.* `invalid`, `signIn`, `forbidden`, `notFound`, `tooLarge`, `rateLimited`,
    /// `unavailable`, or `conflict` when things have moved on.
    code: String,
}

const REFUSED: &str = "Nothing has changed. 400: malformed, illegal or too late. 401: no valid \
    token. 403: not yours to do. 404: no such thing of yours. 413: too large. 429: wait for \
    `Retry-After` seconds. 503: the server is full or cannot save; try again.";

pub(super) fn of(routes: openapi::OpenApi) -> openapi::OpenApi {
    let mut whole = Preface::openapi().merge_from(routes);
    whole.info.description = Some(ABOUT.to_owned());
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    whole.components.get_or_insert_default().add_security_scheme("token", bearer);
    for (path, item) in &mut whole.paths.paths {
        item.get.iter_mut().for_each(|operation| complete(operation, "get", path));
        item.post.iter_mut().for_each(|operation| complete(operation, "post", path));
    }
    whole
}

fn complete(operation: &mut Operation, method: &str, path: &str) {
    // A handler's own name would not be unique, as some serve two paths.
    let words = path.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    operation.operation_id = Some(words.fold(method.to_owned(), |id, word| id + "_" + word));
    for name in path.split('/').filter_map(|part| part.strip_prefix('{')?.strip_suffix('}')) {
        let parameter = ParameterBuilder::new().name(name).parameter_in(ParameterIn::Path);
        let parameter = parameter.required(Required::True).schema(Some(String::schema()));
        operation.parameters.get_or_insert_default().push(parameter.build().into());
    }
    // OpenAPI 3.1 asks every answer for a description.
    for answer in operation.responses.responses.values_mut() {
        if let RefOr::T(answer) = answer {
            answer.description = "Success".to_owned();
        }
    }
    let problem = Content::new(Some(Ref::from_schema_name("Problem")));
    let refused = ResponseBuilder::new().description(REFUSED).content("application/json", problem);
    operation.responses.responses.insert("default".to_owned(), refused.into());
}
