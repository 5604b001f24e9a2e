//! Links as they arrive: wrapped, quoted, cut and altered.

use footfall_link::{Purpose, Received, is_link_file};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::support::{BASE, open, starter, url};

#[test]
fn a_link_survives_what_chat_markdown_and_mail_do_to_it() {
    let level = starter("arena");
    let url = url(&level);
    let fragment = &url[BASE.len()..];
    let wrapped = |width: usize, between: &str| {
        let lines: Vec<_> = url.as_bytes().chunks(width).map(String::from_utf8_lossy).collect();
        lines.join(between)
    };
    let texts = [
        fragment.to_owned(),
        fragment[1..].to_owned(),
        format!("\u{feff} \"{}\"\r\n\r\n", &fragment[1..]),
        format!("<{url}>"),
        format!("Try [my level]({url}), and tell me #1 what you think."),
        format!("{url} and then some words"),
        format!("**{url}**."),
        format!("<iframe src=\"{url}\"></iframe>"),
        url.replace('#', "%23").replace('=', "%3D"),
        url.replace('#', "%2523").replace('=', "%253d"),
        wrapped(76, "\r\n"),
        wrapped(72, "\n> > "),
        wrapped(75, "=\r\n"),
        wrapped(103, "\n"),
        wrapped(40, "%0A%20"),
        wrapped(30, "\u{200b}"),
        wrapped(30, "%E2%80%8B"),
    ];
    for text in texts {
        assert_eq!(open(&text).map(|opened| opened.level).as_ref(), Ok(&level), "{text}");
    }
    let utf16: Vec<u8> = format!("\u{feff}{url}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(open(utf16).unwrap().level, level);
}

#[test]
fn a_link_cut_anywhere_says_so() {
    let url = url(&starter("empty"));
    for end in 0..url.len() {
        let refusal = open(&url[..end]).unwrap_err();
        assert!(refusal.cause.contains("cut short"), "{end}: {refusal}");
    }
}

#[test]
fn an_altered_link_never_opens_as_another_level() {
    let level = starter("arena");
    let url = url(&level).into_bytes();
    let mut rng = Pcg32::seed_from_u64(3);
    for _ in 0..3_000 {
        let mut altered = url.clone();
        for _ in 0..rng.random_range(1..4) {
            let at = rng.random_range(BASE.len()..altered.len() - 1);
            match rng.random_range(0..5) {
                0 => altered[at] = rng.random(),
                1 => altered[at] = rng.random_range(b'a'..=b'z'),
                2 => altered.insert(at, rng.random_range(b' '..=b'z')),
                3 => altered.swap(at, at + 1),
                _ => drop(altered.remove(at)),
            }
        }
        match open(&altered) {
            Ok(opened) => assert_eq!(opened.level, level),
            Err(refusal) => {
                assert!(refusal.cause.contains("damaged") || refusal.cause.contains("cut short"), "{refusal}")
            }
        }
    }
    let url = String::from_utf8(url).unwrap();
    for altered in [url.replace("#level", "#play"), url.to_lowercase(), format!("{url}x")] {
        assert!(open(altered).unwrap_err().cause.contains("damaged"));
    }
}

#[test]
fn each_of_many_links_stands_or_falls_alone() {
    let url = url(&starter("empty"));
    let walk = include_str!("../fixtures/walk-1.txt");
    let text = format!(
        "Di: {walk}{walk}Ada: {url}\nBo: {}\nsee https://a.example/?view=grid#top\nCy: {url}",
        &url[..url.len() - 9]
    );
    let Received { level, walks, problems } = Received::new(text.as_bytes());
    assert_eq!(
        level.map(|sent| (sent.purpose, sent.fragment)),
        Some((Purpose::Edit, url[BASE.len()..].to_owned()))
    );
    assert_eq!(walks.len(), 2);
    assert_eq!(problems.iter().map(|problem| &*problem.place).collect::<Vec<_>>(), ["link 4"]);
}

#[test]
fn a_file_that_only_mentions_a_link_is_not_one() {
    let url = url(&starter("empty"));
    for text in [format!("\u{feff}\r\n<{url}>\r\n"), url[..url.len() - 9].to_owned()] {
        assert!(is_link_file(text.as_bytes()), "{text}");
    }
    for text in [
        format!("# From {url}\nv 0 0 0"),
        format!("{{\"footfall\":1,\"name\":\"{url}\"}}"),
        "####\n#..#".to_owned(),
    ] {
        assert!(!is_link_file(text.as_bytes()), "{text}");
    }
}
