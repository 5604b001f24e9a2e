use footfall_formats::pathos::batch::read;
use footfall_formats::table::write::Text;

use crate::support::{corpus_bytes, retyped, survives_mutation};

const SAMPLE: &str = "Experience,Curiosity,Achievement,Completion,Aggression,Adrenaline,Caution,Efficiency
1,0.125,0.2,0.3,0.4,0.5,0.6,0.7
0.25,0,0,0,1,1,1,0.75
";

#[test]
fn the_pathos_batch_has_its_three_players() {
    let Some(bytes) = corpus_bytes("pathos/test-agents.csv") else { return };
    let batch = read(&bytes).unwrap();
    assert_eq!(batch.players.iter().map(|player| player.experience).collect::<Vec<_>>(), [1.0, 0.5, 0.43]);
    assert_eq!(batch.players[1].motives, [0.25, 0.7, 0.25, 0.15, 0.0, 1.0, 0.0]);
    assert_eq!(batch.warnings, []);
}

#[test]
fn a_batch_reads_alike_however_it_was_saved() {
    let clean = read(SAMPLE.as_bytes()).unwrap();
    assert_eq!(clean.players[0].motives, [0.125, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7]);
    let reversed: Vec<_> =
        SAMPLE.lines().map(|line| line.rsplit(',').collect::<Vec<_>>().join(",")).collect();
    let more = [
        ("capitals", SAMPLE.to_uppercase().into()),
        ("reversed", reversed.join("\n").into()),
        ("percent", SAMPLE.replace("0.25", "25%").into()),
        ("totals", format!("{SAMPLE}Total,1,1,1,1,1,1,1").into()),
    ];
    for (how, bytes) in retyped(SAMPLE).into_iter().chain(more) {
        assert_eq!(read(&bytes).as_ref(), Ok(&clean), "{how}");
    }
}

#[test]
fn errors_name_the_line_and_column() {
    let error = |text: &str| read(text.as_bytes()).unwrap_err().to_string();
    assert_eq!(
        error("name,caution\n\"a\nb\",1\n\nc,high"),
        "line 5, column 2 (caution): \"high\" is not a number"
    );
    assert_eq!(error("caution\r\n7"), "line 2, column 1 (caution): must be from 0 to 1, not \"7\"");
    assert_eq!(error("name,caution\n\"a,1\n"), "line 2: a quote opens here and is never closed");
    assert!(error("curiosity,caution\n0,5,0,25").contains("decimal commas"));
    assert!(error("curiosity,caution\n\"1,000\",1").contains("could be 1.000 or 1000"));
}

#[test]
fn names_stay_text_and_come_back_whole() {
    for name in ["=1+1", "@home, \"late\"", "-x;y", "two\nlines", "Zoë"] {
        let cell = Text(name).to_string();
        assert!(!cell.trim_start_matches('"').starts_with(['=', '@', '-']), "{cell}");
        let batch = read(format!("name,caution\n{cell},1").as_bytes()).unwrap();
        assert_eq!(batch.players[0].name, name);
        assert!(batch.warnings[0].cause.starts_with("no column for curiosity"));
    }
}

#[test]
fn damaged_batches_never_panic() {
    survives_mutation(SAMPLE, |bytes| read(bytes).is_ok());
}
