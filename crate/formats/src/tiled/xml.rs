//! TMX, TSX and TX, read into the shape of Tiled's JSON.

use std::str::FromStr;

use footfall_level::Problem;
use roxmltree::{Document, Node, ParsingOptions};
use serde::de::IgnoredAny;

use super::model::{
    Chunk, Corner, Data, Layer, Map, Object, Properties, Property, Template, Text, Tile, Tileset,
};
use crate::json::{List, Scalar};
use crate::text::quoted;

const MOST_NODES: u32 = 2_500_000;
const DEEPEST: usize = 64;

type Read<T> = Result<T, Problem>;

/// Reads a file whose outermost element is `root`.
pub(super) fn parse<T>(text: &str, root: &str, read: fn(Node) -> Read<T>) -> Read<T> {
    if text.contains("<!ENTITY") {
        return Err(Problem::new("", "XML entities are not read"));
    }
    if is_too_deep(text) {
        return Err(Problem::new("", format!("its elements are nested more than {DEEPEST} deep")));
    }
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MOST_NODES, ..ParsingOptions::default() };
    let text =
        text.trim_matches(|letter: char| letter.is_whitespace() || "\u{feff}\u{1a}\0".contains(letter));
    let document = Document::parse_with_options(text, options).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => {
            Problem::new("", "it has too many XML elements; save its tile layers as CSV or base64")
        }
        roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode => {
            Problem::on_line(text.lines().count(), "the file ends too early")
        }
        _ => Problem::on_line(error.pos().row as usize, format!("the XML is broken: {error}")),
    })?;
    let node = document.root_element();
    if node.has_tag_name(root) { read(node) } else { Err(at(node, format!("it must be a <{root}>"))) }
}

/// The parser goes down by recursion, so depth is measured first.
fn is_too_deep(mut text: &str) -> bool {
    let mut depth = 0_usize;
    while let Some((_, tag)) = text.split_once('<') {
        let skipped = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")];
        if let Some((_, end)) = skipped.iter().find(|(start, _)| tag.starts_with(start)) {
            text = tag.split_once(end).map_or("", |(_, rest)| rest);
            continue;
        }
        let mut quote = None;
        let end = tag.find(|letter| {
            match quote {
                Some(open) if open == letter => quote = None,
                None if letter == '"' || letter == '\'' => quote = Some(letter),
                _ => {}
            }
            quote.is_none() && letter == '>'
        });
        let (inside, rest) = tag.split_at(end.unwrap_or(tag.len()));
        depth = if inside.starts_with('/') {
            depth.saturating_sub(1)
        } else {
            depth + usize::from(!inside.ends_with('/'))
        };
        if depth > DEEPEST {
            return true;
        }
        text = rest;
    }
    false
}

fn at(node: Node, cause: String) -> Problem {
    Problem::on_line(node.document().text_pos_at(node.range().start).row as usize, cause)
}

fn parsed<T: FromStr>(node: Node, name: &str, value: &str) -> Read<T> {
    let value = value.trim();
    let number = value.replace(',', ".");
    let is_finite = number.parse::<f64>().is_ok_and(f64::is_finite);
    let number = number.parse().ok().filter(|_| is_finite);
    number.ok_or_else(|| at(node, format!("{} is not a number that \"{name}\" can be", quoted(value))))
}

fn maybe<T: FromStr>(node: Node, name: &str) -> Read<Option<T>> {
    node.attribute(name).map(|value| parsed(node, name, value)).transpose()
}

fn number<T: FromStr + Default>(node: Node, name: &str) -> Read<T> {
    maybe(node, name).map(Option::unwrap_or_default)
}

fn word(node: Node, name: &str) -> String {
    node.attribute(name).unwrap_or_default().to_owned()
}

fn child<'a, 'i>(node: Node<'a, 'i>, name: &str) -> Option<Node<'a, 'i>> {
    node.children().find(|child| child.has_tag_name(name))
}

fn each<T, const MOST: usize>(node: Node, names: &[&str], read: fn(Node) -> Read<T>) -> Read<List<T, MOST>> {
    let wanted = || node.children().filter(|child| names.contains(&child.tag_name().name()));
    if wanted().count() > MOST {
        return Err(at(node, footfall_level::limits::too_many(&format!("<{}> elements", names[0]), MOST)));
    }
    wanted().map(read).collect::<Read<_>>().map(List)
}

fn inner_text(node: Node) -> String {
    node.children().filter(Node::is_text).filter_map(|part| part.text()).collect()
}

pub(super) fn map(node: Node) -> Read<Map> {
    Ok(Map {
        orientation: word(node, "orientation"),
        width: number(node, "width")?,
        height: number(node, "height")?,
        tilewidth: number(node, "tilewidth")?,
        tileheight: number(node, "tileheight")?,
        infinite: number::<u32>(node, "infinite")? != 0,
        properties: properties(node)?,
        tilesets: each(node, &["tileset"], tileset)?,
        layers: layers(node)?,
    })
}

fn layers(node: Node) -> Read<List<Layer, 10_000>> {
    each(node, &["layer", "objectgroup", "imagelayer", "group"], |node| {
        let (tag, tiles) = (node.tag_name().name(), child(node, "data"));
        let chunks = tiles.map(|tiles| each(tiles, &["chunk"], chunk)).transpose()?.unwrap_or_default();
        Ok(Layer {
            kind: if tag == "layer" { "tilelayer" } else { tag }.to_owned(),
            name: word(node, "name"),
            class: word(node, "class"),
            offsetx: number(node, "offsetx")?,
            offsety: number(node, "offsety")?,
            parallaxx: maybe(node, "parallaxx")?,
            properties: properties(node)?,
            encoding: tiles.map(|tiles| word(tiles, "encoding")).unwrap_or_default(),
            compression: tiles.map(|tiles| word(tiles, "compression")).unwrap_or_default(),
            width: number(node, "width")?,
            height: number(node, "height")?,
            data: tiles.filter(|_| chunks.is_empty()).map(data).transpose()?,
            chunks,
            objects: each(node, &["object"], object)?,
            layers: layers(node)?,
        })
    })
}

fn chunk(node: Node) -> Read<Chunk> {
    Ok(Chunk {
        x: number(node, "x")?,
        y: number(node, "y")?,
        width: number(node, "width")?,
        height: number(node, "height")?,
        data: data(node)?,
    })
}

fn data(node: Node) -> Read<Data> {
    let tiles: List<u32, 16_000_000> = each(node, &["tile"], |tile| number(tile, "gid"))?;
    Ok(if tiles.is_empty() { Data::Text(inner_text(node)) } else { Data::Numbers(tiles.0) })
}

fn object(node: Node) -> Read<Object> {
    let text = |name| node.attribute(name).map(str::to_owned);
    let corners = |name| {
        let Some(shape) = child(node, name) else { return Ok(List::default()) };
        let corner = |pair: &str| {
            let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
            Ok(Corner { x: parsed(shape, "points", x)?, y: parsed(shape, "points", y)? })
        };
        let pairs = shape.attribute("points").unwrap_or_default().split_whitespace();
        if pairs.clone().count() > 10_000 {
            return Err(at(shape, footfall_level::limits::too_many("points", 10_000)));
        }
        pairs.map(corner).collect::<Read<_>>().map(List)
    };
    Ok(Object {
        id: number(node, "id")?,
        name: text("name"),
        kind: text("type"),
        class: text("class"),
        x: number(node, "x")?,
        y: number(node, "y")?,
        width: maybe(node, "width")?,
        height: maybe(node, "height")?,
        rotation: maybe(node, "rotation")?,
        gid: maybe(node, "gid")?,
        template: text("template"),
        ellipse: child(node, "ellipse").is_some(),
        polygon: corners("polygon")?,
        polyline: corners("polyline")?,
        text: child(node, "text").map(|text| Text { text: inner_text(text) }),
        properties: properties(node)?,
    })
}

pub(super) fn template(node: Node) -> Read<Template> {
    let object = child(node, "object").map(object).transpose()?.unwrap_or_default();
    Ok(Template { tileset: child(node, "tileset").map(tileset).transpose()?, object })
}

pub(super) fn tileset(node: Node) -> Read<Tileset> {
    let tile = |node: Node| {
        Ok(Tile {
            id: number(node, "id")?,
            kind: word(node, "type"),
            class: word(node, "class"),
            image: child(node, "image").map(|image| word(image, "source")).unwrap_or_default(),
            properties: properties(node)?,
            objectgroup: child(node, "objectgroup")
                .and_then(|group| child(group, "object"))
                .map(|_| IgnoredAny),
        })
    };
    Ok(Tileset {
        firstgid: number(node, "firstgid")?,
        source: node.attribute("source").map(str::to_owned),
        objectalignment: word(node, "objectalignment"),
        tiles: each(node, &["tile"], tile)?,
    })
}

fn properties(node: Node) -> Read<Properties> {
    let property = |node: Node| {
        let value = node.attribute("value").map_or_else(|| inner_text(node), str::to_owned);
        Ok(Property { name: word(node, "name"), value: Scalar(value) })
    };
    let list = child(node, "properties").map(|list| each(list, &["property"], property));
    Ok(Properties(list.transpose()?.unwrap_or_default()))
}
