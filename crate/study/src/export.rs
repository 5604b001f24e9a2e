//! A study as files: CSV, SVG and HTML.

use footfall_analysis::chart::Chart;
use footfall_analysis::markup::{Escaped, put};
use footfall_formats::report;
use footfall_formats::table::write::{Number, Text};

use crate::{INTENSITY, StudyReport, StudyRun};

impl StudyReport {
    /// A row for each run.
    pub fn to_csv(&self) -> String {
        let mut csv =
            "profile,trial,depth,level,dungeon_seed,difficulty,agent,outcome,seconds,combat_seconds,kills,\
                       shots,hits,accuracy,hits_taken,interactions,intensity,start_health,end_health\n"
                .to_owned();
        for run in &self.runs {
            let StudyRun { trial, agent, kills, shots, hits, hits_taken, interactions, .. } = *run;
            let (profile, level) = (Text(&self.plan.profiles[run.persona]), Text(&run.level));
            let dungeon =
                run.dungeon.map_or(",".to_owned(), |(seed, difficulty)| format!("{seed},{difficulty}"));
            let [seconds, combat, start, end] =
                [run.seconds, run.combat_seconds, run.health[0], run.health[1]]
                    .map(|value| Number(Some(value)));
            let (depth, outcome, accuracy, intensity) =
                (run.depth + 1, run.outcome.name(), Number(run.accuracy()), run.intensity());
            put!(
                &mut csv,
                "{profile},{trial},{depth},{level},{dungeon},{agent},{outcome},{seconds},{combat},{kills},{shots},{hits},\
                 {accuracy},{hits_taken},{interactions},{intensity},{start},{end}"
            );
        }
        csv
    }

    pub fn to_svg(&self) -> String {
        let mut sheet = Chart::default();
        sheet.note(&self.heading());
        self.plots().iter().for_each(|plot| sheet.section(&plot.title, &plot.chart));
        sheet.note(INTENSITY);
        sheet.to_file("A study of personas")
    }

    /// One file, which has no script and fetches nothing.
    pub fn to_html(&self) -> String {
        let mut page = report::opening("Personas", "Simulated study");
        let out = &mut page;
        put!(out, r#"<p class="caption">{}</p>"#, Escaped(&self.heading()));
        let cells = |tag: &str, texts: &[String]| -> String {
            texts.iter().map(|text| format!(r#"<{tag} class="number">{}</{tag}>"#, Escaped(text))).collect()
        };
        for table in self.tables() {
            put!(out, "<section><h2>{}</h2><table>", table.title);
            put!(out, "<thead><tr><td></td>{}</tr></thead>", cells("th", &self.plan.profiles));
            for row in &table.rows {
                put!(out, r#"<tr><th scope="row">{}</th>{}</tr>"#, Escaped(&row[0]), cells("td", &row[1..]));
            }
            put!(out, "</table></section>");
        }
        for plot in self.plots() {
            put!(
                out,
                "<section><h2>{}</h2><figure>{}</figure></section>",
                Escaped(&plot.title),
                plot.chart.to_element(&plot.title)
            );
        }
        put!(
            out,
            "<footer>Made by Footfall {}. {INTENSITY}</footer>\n</main>\n</body>\n</html>",
            env!("CARGO_PKG_VERSION")
        );
        page
    }
}
