import { Download } from "lucide-preact";
import { Fragment } from "preact";
import { saveBlob } from "../state/download";
import { Chart } from "../ui/Chart";
import type { Findings } from "./state";

const EXPORTS = [
  ["csv", "text/csv", "A row for each run"],
  ["html", "text/html", "The tables and plots as one page"],
  ["svg", "image/svg+xml", "The plots"],
] as const;

export function StudyResults({ report: { profiles }, heading, note, tables, plots, files }: Findings) {
  return (
    <section class="study-results">
      <div class="control">
        <b class="grow">{heading}</b>
        {EXPORTS.map(([extension, type, title]) => (
          <button
            key={extension}
            type="button"
            title={title}
            onClick={() => saveBlob(new Blob([files[extension]], { type }), `study.${extension}`)}
          >
            <Download /> {extension.toUpperCase()}
          </button>
        ))}
      </div>
      <div class="study-tables">
        {tables.map(({ title, rows }) => (
          <table key={title}>
            <thead>
              <tr>
                {[title, ...profiles].map((name) => (
                  <th key={name} scope="col">
                    {name}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map(([label, ...cells], row) => (
                <tr key={row}>
                  <th scope="row">{label}</th>
                  {cells.map((cell, column) => (
                    <td key={profiles[column]}>{cell}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        ))}
      </div>
      <p class="note">{note}</p>
      {plots.map(({ title, svg }) => (
        <Fragment key={title}>
          <h3>{title}</h3>
          <Chart label={title} svg={svg} />
        </Fragment>
      ))}
    </section>
  );
}
