//! Sets of players, as runs of their numbers.

use std::ops::Range;

/// In order, and with gaps between. A batch arrives nearly in order, so there are only ever a few.
#[derive(Clone, Debug, Default)]
pub(super) struct Spans(Vec<Range<u32>>);

impl Spans {
    pub fn add(&mut self, added: Range<u32>) {
        if added.is_empty() {
            return;
        }
        self.0.insert(self.0.partition_point(|span| span.start < added.start), added);
        self.0.dedup_by(|next, span| {
            let joins = next.start <= span.end;
            span.end = if joins { span.end.max(next.end) } else { span.end };
            joins
        });
    }

    pub fn remove(&mut self, taken: &Range<u32>) {
        let rest =
            |span: &Range<u32>| [span.start..span.end.min(taken.start), span.start.max(taken.end)..span.end];
        self.0 = self.0.iter().flat_map(rest).filter(|span| !span.is_empty()).collect();
    }

    pub fn count(&self) -> u32 {
        self.0.iter().map(|span| span.end - span.start).sum()
    }

    pub fn ranges(&self) -> &[Range<u32>] {
        &self.0
    }
}
