//! How values, errors and panics cross to JavaScript.

use footfall_level::Problem;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

/// A panic would otherwise reach JavaScript as a bare "unreachable". The name tells it from bad input.
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        let error = js_sys::Error::new(&format!("a fault in Footfall itself ({panic})"));
        error.set_name("Panic");
        wasm_bindgen::throw_val(error.into());
    }));
}

/// Goes through JSON, so that JavaScript gets exactly what the command line prints.
pub fn to_js(value: &impl Serialize) -> Result<JsValue, JsError> {
    js_sys::JSON::parse(&serde_json::to_string(value)?).map_err(|_| JsError::new("the result is too large"))
}

/// Reads run settings or a command.
pub fn from_json<T: DeserializeOwned>(json: &str) -> Result<T, Problem> {
    let read = serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json));
    read.map_err(|error| {
        // The caller wrote no JSON, so a line and column would only confuse.
        let message = error.inner().to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        Problem::new(error.path().to_string().trim_matches('.'), cause.replace("f64", "a number"))
    })
}
