//! Puppitor's rule files, and their response curves. `rules` is always a rule file's text.

use footfall_boundary::{from_json, to_js};
use footfall_formats::puppitor::{self, Kind, RuleFile};
use footfall_search::expression::{CurveAtlas, CurveOptions, Mood, MoodStart, Temper};
use serde_json::json;
use wasm_bindgen::prelude::*;

fn temper(rules: &str, rest: &str) -> Result<Temper, JsError> {
    Ok(Temper::new(puppitor::read(rules)?.rules, rest)?)
}

#[wasm_bindgen(js_name = checkMoodFileSize)]
pub fn check_mood_file_size(bytes: f64) -> Result<(), JsError> {
    Ok(puppitor::check_size(bytes as usize)?)
}

#[wasm_bindgen(
    js_name = readMoodFile,
    unchecked_return_type = "{ text: string; kind: 'rules' | 'start' | 'keys' | null }"
)]
pub fn read_mood_file(bytes: &[u8]) -> Result<JsValue, JsError> {
    let text = puppitor::text(bytes)?;
    to_js(&json!({ "kind": Kind::of(&text)?, "text": text }))
}

#[wasm_bindgen(
    js_name = readMoodRules,
    unchecked_return_type = "import('./outputs.js').RuleFile & { rest: number | null; atRest: import('./outputs.js').Mood; options: import('./outputs.js').CurveOptions }"
)]
pub fn read_mood_rules(rules: &str, rest: &str) -> Result<JsValue, JsError> {
    let RuleFile { rules, warnings } = puppitor::read(rules)?;
    let temper = Temper::new(rules, rest)?;
    let (rest, at_rest, options) = (temper.rest(), temper.at_rest(), CurveOptions::default());
    to_js(
        &json!({ "rules": temper.rules, "warnings": warnings, "rest": rest, "atRest": at_rest, "options": options }),
    )
}

#[wasm_bindgen(js_name = editMoodRules)]
pub fn edit_mood_rules(rules: &str, change: &str) -> Result<String, JsError> {
    Ok(puppitor::edit(rules, &from_json(change)?)?)
}

#[wasm_bindgen(
    js_name = readMoodStart,
    unchecked_return_type = "{ mood: import('./outputs.js').Mood; warnings: Problem[] }"
)]
pub fn read_mood_start(rules: &str, text: &str) -> Result<JsValue, JsError> {
    let mut warnings = Vec::new();
    let mood = Mood::new(puppitor::read_start(text, &puppitor::read(rules)?.rules, &mut warnings)?);
    to_js(&json!({ "mood": mood, "warnings": warnings }))
}

#[wasm_bindgen(js_name = readMoodKeys, unchecked_return_type = "[[string, string][], [string, string][]]")]
pub fn read_mood_keys(text: &str) -> Result<JsValue, JsError> {
    to_js(&puppitor::read_keys(text)?)
}

#[wasm_bindgen(js_name = holdMove, unchecked_return_type = "import('./outputs.js').Mood")]
pub fn hold_move(rules: &str, rest: &str, mood: &str, made: &str, updates: u32) -> Result<JsValue, JsError> {
    let (temper, mood, made) = (temper(rules, rest)?, from_json(mood)?, from_json(made)?);
    temper.check(&mood, Some(made))?;
    to_js(&temper.hold(&mood, made, updates))
}

/// An atlas without curves: from `start`, or if that is null from each affect.
#[wasm_bindgen(js_name = planAtlas, unchecked_return_type = "import('./outputs.js').CurveAtlas")]
pub fn plan_atlas(rules: &str, rest: &str, start: &str, options: &str) -> Result<JsValue, JsError> {
    let temper = temper(rules, rest)?;
    let starts = match from_json::<Option<Mood>>(start)? {
        Some(mood) => vec![temper.check(&mood, None).map(|()| MoodStart::new(&temper, mood))?],
        None => MoodStart::each(&temper),
    };
    to_js(&CurveAtlas::new(&temper, starts, from_json(options)?)?)
}

#[wasm_bindgen(js_name = findCurves, unchecked_return_type = "import('./outputs.js').ResponseCurve[]")]
pub fn find_curves(
    rules: &str,
    rest: &str,
    atlas: &str,
    first: usize,
    count: usize,
) -> Result<JsValue, JsError> {
    let (temper, atlas) = (temper(rules, rest)?, from_json::<CurveAtlas>(atlas)?);
    to_js(&(first..first + count).map(|index| atlas.find(&temper, index)).collect::<Vec<_>>())
}

/// The whole as an SVG file, and for each start its two diagrams and its response times in words.
#[wasm_bindgen(
    js_name = drawAtlas,
    unchecked_return_type = "{ file: string; rows: { sankey: string; timeline: string; responses: string[] }[] }"
)]
pub fn draw_atlas(atlas: &str) -> Result<JsValue, JsError> {
    let atlas: CurveAtlas = from_json(atlas)?;
    let rows = atlas.rows().map(|(start, curves)| {
        json!({
            "sankey": atlas.sankey(start, curves).to_element(&format!("Paths from {}", start.name)),
            "timeline": atlas.timeline(curves).to_element(&format!("Timeline from {}", start.name)),
            "responses": curves.iter().map(|curve| curve.response()).collect::<Vec<_>>(),
        })
    });
    to_js(&json!({ "file": atlas.to_svg(), "rows": rows.collect::<Vec<_>>() }))
}
