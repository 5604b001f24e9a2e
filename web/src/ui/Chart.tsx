import "./chart.css";

/** An SVG element from `footfall_analysis::chart`, which escapes every text. It scrolls if it is too wide. */
export function Chart({ svg, label }: { svg: string; label: string }) {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
  return <section class="chart" aria-label={label} tabIndex={0} dangerouslySetInnerHTML={{ __html: svg }} />;
}
