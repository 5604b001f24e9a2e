import { RefreshCw, X } from "lucide-preact";
import type { Choices } from "../../generated/inputs.js";
import type { Problem, Survey } from "../../generated/outputs.js";
import { panel, send } from "../state/editor";
import { withoutFile } from "../state/notices";
import { Checkbox, SelectField } from "../ui/choices";
import { IconButton } from "../ui/IconButton";
import { NumberField } from "../ui/NumberField";
import { undoFromField } from "../ui/useEntry";
import { baseName, pick } from "./picking";
import { LeftOut, Rows } from "./Rows";
import {
  type Import,
  importing,
  isPanelWanted,
  openAnew,
  revise,
  updateEarlier,
  updateFrom,
} from "./session";
import "./import.css";

const VIEWS = [
  { value: "top", label: "The top" },
  { value: "side", label: "The side" },
];
const AXES = ["y", "z"].map((value) => ({ value, label: value.toUpperCase() }));

const FEW_NOTES = 2;

const close = () => {
  isPanelWanted.value = false;
};

function sentence({ place, cause }: Problem, file: string) {
  const line = withoutFile(place ? `${place}: ${cause}` : cause, file);
  return `${line.charAt(0).toUpperCase()}${line.slice(1)}${/[.?]$/.test(line) ? "" : "."}`;
}

/** The view shows the result, so this only holds the choices. It gives its place to the inspector. */
export function ImportPanel() {
  const now = importing.value;
  if (!now || (panel.value.inspector && !now.preview.refusal)) return null;
  const { file, files, survey, warnings } = now.preview;
  const name = baseName(file);
  return (
    <section class="island import" aria-label="Import" onKeyDown={undoFromField}>
      <header>
        <div>
          <h2 class="clipped" title={file}>
            {name}
          </h2>
          {survey && <p class="quiet">{survey.format}</p>}
        </div>
        <IconButton icon={X} label="Close the import's choices" onClick={close} />
      </header>
      <div class="import-body">
        <Refusal {...now} />
        {now.earlier && (
          <div class="import-offer">
            <p>You imported this file before. That level can take the changes and keep its markup.</p>
            <button type="button" class="outlined" onClick={updateEarlier}>
              Update the earlier level
            </button>
          </div>
        )}
        {survey?.looks_side && (
          <div class="import-offer">
            <p>This looks like a platformer.</p>
            <button type="button" class="outlined" onClick={() => revise({ view: "side" })}>
              See it from the side
            </button>
          </div>
        )}
        {files.length > 1 && (
          <SelectField
            label="File"
            value={file}
            choices={files.map((value) => ({ value, label: value }))}
            onCommit={(chosen) => openAnew({ files: now.files, file: chosen, choices: {} })}
          />
        )}
        {warnings.length > 0 && <Notes warnings={warnings} file={file} />}
        {survey && now.preview.missing.length === 0 && <Found survey={survey} choices={now.choices} />}
      </div>
      {now.isOpen && (
        <footer>
          <button type="button" class="outlined" onClick={() => pick(updateFrom)}>
            <RefreshCw /> Update from file
          </button>
          <button type="button" class="primary" onClick={close}>
            Done
          </button>
        </footer>
      )}
    </section>
  );
}

/** They come before the rows, which can be many. */
function Notes({ warnings, file }: { warnings: Problem[]; file: string }) {
  const lines = warnings.map((warning) => (
    <p key={warning.place + warning.cause}>{sentence(warning, file)}</p>
  ));
  return (
    <div role="note" class="import-notes">
      <h3>
        Notes<span class="unseen"> on {baseName(file)}</span>
      </h3>
      {lines.slice(0, FEW_NOTES)}
      {lines.length > FEW_NOTES && (
        <details>
          <summary>{lines.length - FEW_NOTES} more</summary>
          {lines.slice(FEW_NOTES)}
        </details>
      )}
    </div>
  );
}

function Refusal({ preview: { refusal, missing, file, survey } }: Import) {
  if (!refusal) return null;
  // The reader takes an empty tileset or template as one to go without.
  const blanks = () => missing.map((path) => ({ path: baseName(path), file: new File([], path) }));
  return (
    <div class="import-offer is-refusal">
      {missing.length === 0 ? (
        <p role="alert">
          Could not import {baseName(file)}. {sentence(refusal, file)}
        </p>
      ) : (
        <>
          <div role="alert">
            <p>
              {baseName(file)} needs {missing.length === 1 ? "this file. Drop it" : "these files. Drop them"}{" "}
              on the page, or the whole folder.
            </p>
            <ul>
              {missing.map((path) => (
                <li key={path}>{path}</li>
              ))}
            </ul>
          </div>
          <button type="button" class="primary" onClick={() => pick((files) => revise({}, files))}>
            Choose {missing.length === 1 ? "the file" : "the files"}
          </button>
          {survey?.format === "Tiled map" && (
            <button type="button" class="outlined" onClick={() => revise({}, blanks())}>
              Go on without
            </button>
          )}
        </>
      )}
    </div>
  );
}

function Found({ survey, choices }: { survey: Survey; choices: Choices }) {
  const isFlat = survey.view !== null;
  const setScale = (scale: number) => {
    if (!(scale >= 1e-6 && scale <= 2000)) throw new Error("must be from 0.000001 to 2000");
    void revise({ scale });
  };
  const levelLabel = (name: string) => name.replace(/(^|\/)all$/, "$1All levels");
  return (
    <>
      {survey.levels.length > 1 && (
        <SelectField
          label="Level"
          value={survey.level}
          choices={survey.levels.map((value) => ({ value, label: levelLabel(value) }))}
          onCommit={(level) => revise({ level })}
        />
      )}
      <div class="fields two">
        <NumberField
          label={isFlat ? "One tile is" : "Metres to a unit"}
          unit={isFlat ? "m" : undefined}
          step={isFlat ? 0.5 : survey.scale / 2}
          value={survey.scale}
          onCommit={setScale}
        />
        {isFlat && (
          <SelectField
            label="Seen from"
            value={survey.view}
            choices={VIEWS}
            onCommit={(view) => revise({ view: view as Choices["view"] })}
          />
        )}
        {survey.up && (
          <SelectField
            label="Up axis"
            value={survey.up}
            choices={AXES}
            onCommit={(up) => revise({ up: up as Choices["up"] })}
          />
        )}
      </div>
      {!isFlat && (
        <Checkbox
          label="Look under the roofs"
          tooltip="Turns on the height slice, which changes only the view. Its slider is under the view."
          value={panel.value.slice !== null}
          onCommit={(isOn) =>
            send(isOn ? { type: "action", action: "slice" } : { type: "slice", height: null })
          }
        />
      )}
      <Rows title="Legend" rows={survey.legend} choice="legend" choices={choices} isFlat={isFlat} />
      <Rows
        title={isFlat ? "Layers" : "Layers and parts"}
        rows={survey.layers}
        choice="layers"
        choices={choices}
        isFlat={isFlat}
      />
      <Rows title="Types" rows={survey.classes} choice="types" choices={choices} isFlat={isFlat} />
      <LeftOut survey={survey} />
    </>
  );
}
