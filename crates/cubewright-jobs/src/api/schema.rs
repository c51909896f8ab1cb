//! Writes the JSON schemas in docs/schema, from which the page's types are generated, and the
//! page's sticker colours.

use std::borrow::Cow;
use std::path::Path;

use cubewright_draw::rubik::Scheme;
use cubewright_rubik::Face;
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value, json};

use super::stream::{CommonEvent, CutShort, Status};
use super::{DRAWING, SOLVING};
use crate::given::FromJson;
use crate::{Count, Error, Given};

/// Gives a type with its own `Serialize` or `Deserialize` the schema of the type that it passes for.
macro_rules! described_as {
    ($type:ty, $json:ty) => {
        impl schemars::JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                generator.subschema_for::<$json>()
            }
        }
    };
}
pub(crate) use described_as;

impl<T: FromJson<Json: JsonSchema>> JsonSchema for Given<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::Json::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T::Json>()
    }
}

impl JsonSchema for Count {
    fn schema_name() -> Cow<'static, str> {
        "Count".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "An exact integer of any size.",
            "type": "integer",
            "tsType": "number | bigint",
        })
    }
}

/// Requests are described as they are read, and answers as they are written.
pub(super) struct Generators {
    requests: SchemaGenerator,
    answers: SchemaGenerator,
}

/// Gives the schemas of a route's request and of its answer.
pub(super) type Describe = fn(&mut Generators) -> (Schema, Value);

/// An object with exactly these keys.
fn record<'a>(fields: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    let fields = fields
        .into_iter()
        .map(|(key, schema)| (key.to_owned(), schema));
    let properties: Map<_, _> = fields.collect();
    let required: Vec<_> = properties.keys().collect();
    json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
}

pub(super) fn json<R: JsonSchema, A: JsonSchema>(generators: &mut Generators) -> (Schema, Value) {
    let answer = generators.answers.subschema_for::<A>();
    (
        generators.requests.subschema_for::<R>(),
        record([("json", answer.into())]),
    )
}

pub(super) fn file<R: JsonSchema>(generators: &mut Generators) -> (Schema, Value) {
    (
        generators.requests.subschema_for::<R>(),
        record([("file", json!({ "const": true }))]),
    )
}

pub(super) fn stream<R: JsonSchema, I: JsonSchema, A: JsonSchema>(
    generators: &mut Generators,
) -> (Schema, Value) {
    let item = generators.answers.subschema_for::<I>();
    let end = generators.answers.subschema_for::<A>();
    (
        generators.requests.subschema_for::<R>(),
        record([("item", item.into()), ("end", end.into())]),
    )
}

fn document(title: &str, mut root: Value, generator: &mut SchemaGenerator) -> String {
    root["$schema"] = json!(generator.settings().meta_schema);
    root["title"] = title.into();
    root["definitions"] = generator.take_definitions(true).into();
    format!("{root:#}\n")
}

#[test]
fn the_schemas_in_the_docs_are_those_of_the_jobs() {
    let mut generators = Generators {
        requests: SchemaSettings::draft07().for_deserialize().into_generator(),
        answers: SchemaSettings::draft07().for_serialize().into_generator(),
    };
    let mut requests = Vec::new();
    let mut answers = Vec::new();
    for route in SOLVING.iter().chain(DRAWING) {
        let (request, answer) = (route.describe)(&mut generators);
        requests.push((route.path, request.into()));
        answers.push((route.path, answer));
    }
    let answers = record([
        ("routes", record(answers)),
        ("error", generators.answers.subschema_for::<Error>().into()),
        (
            "common_event",
            generators.answers.subschema_for::<CommonEvent>().into(),
        ),
        (
            "status",
            generators.answers.subschema_for::<Status>().into(),
        ),
        (
            "cut_short",
            generators.answers.subschema_for::<CutShort>().into(),
        ),
    ]);
    let documents = [
        (
            "requests.json",
            document("Requests", record(requests), &mut generators.requests),
        ),
        (
            "answers.json",
            document("Answers", answers, &mut generators.answers),
        ),
    ];
    for (name, schema) in documents {
        assert_written(&format!("docs/schema/{name}"), &schema);
    }
}

/// The page shows a cube before its engine has loaded, so it cannot ask a job for these.
#[test]
fn the_sticker_colours_are_written_with_the_schemas() {
    let scheme = Scheme::default();
    let mut paints = Map::new();
    for face in Face::ALL {
        let paint = json!({
            "word": scheme.name(face),
            "letter": scheme.letter(face),
            "fill": scheme.colour(face).to_string(),
            "ink": scheme.colour(face).ink().to_string(),
        });
        paints.insert(face.letter().into(), paint);
    }
    let text = format!("{:#}\n", Value::from(paints));
    assert_written("web/src/rubik/paints.json", &text);
}

fn assert_written(name: &str, text: &str) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let path = root.join(name);
    if std::env::var_os("UPDATE_SCHEMAS").is_some() {
        std::fs::write(&path, text).unwrap();
    }
    let stored = std::fs::read_to_string(&path).unwrap();
    assert!(
        stored.lines().eq(text.lines()),
        "{name} is outdated: run this test with UPDATE_SCHEMAS=1"
    );
}
