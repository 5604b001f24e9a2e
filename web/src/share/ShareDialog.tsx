import { signal, useComputed, useSignal } from "@preact/signals";
import { ClipboardPaste, Download, Eye, Gamepad2, type LucideIcon, Maximize2, Pencil } from "lucide-preact";
import type { MadeLink, Purpose } from "../../generated/outputs.js";
import { studio } from "../engine";
import { place } from "../lesson/state";
import { saveFile } from "../state/files";
import { level } from "../state/level";
import { problemText } from "../state/notices";
import { isComplete, phase } from "../state/run";
import { Checkbox } from "../ui/choices";
import { Dialog } from "../ui/Dialog";
import { sentenceCase } from "../ui/EntityIcon";
import { TextField } from "../ui/TextField";
import { base, chooseAddress, chosenAddress, isLocal } from "./address";
import { CopyBox } from "./CopyBox";
import { Fit, MESSAGE, QR_CAPACITY } from "./Fit";
import { embedding, makeLink } from "./making";
import { closeDialog, showDialog } from "./mode";
import { QrCode } from "./QrCode";

const PURPOSES: { id: Purpose; label: string; icon: LucideIcon; about: string }[] = [
  {
    id: "edit",
    label: "Edit",
    icon: Pencil,
    about: "They get a copy of their own, seen as you see it now. Yours stays as it is.",
  },
  {
    id: "view",
    label: "View only",
    icon: Eye,
    about: "The level and its results with no tools, for phones and other people's pages.",
  },
  {
    id: "play",
    label: "Play this",
    icon: Gamepad2,
    about: "They walk it with no spoilers and send the walk back, to show beside the simulated players.",
  },
];

const purpose = signal<Purpose>("edit");
const wantsResults = signal(true);

export function ShareDialog() {
  const link = useComputed(() => {
    void level.value;
    return makeLink(
      base.value,
      purpose.value,
      purpose.value !== "play" && wantsResults.value && isComplete.value,
    );
  }).value;
  return (
    <Dialog title="Share" class="sharing" onClose={() => closeDialog("share")}>
      {link ? (
        <div class="columns">
          <div class="fields">
            <Purposes />
            <Made link={link} />
          </div>
          <Scannable url={link.url} />
        </div>
      ) : (
        <TooBig />
      )}
      <footer>
        <Address />
        <button type="button" onClick={() => showDialog("paste")}>
          <ClipboardPaste /> Paste a link or walks
        </button>
      </footer>
    </Dialog>
  );
}

function Purposes() {
  const choose = (id: Purpose) => {
    purpose.value = id;
  };
  return (
    <fieldset class="purposes">
      <legend class="unseen">What it is for</legend>
      {PURPOSES.map(({ id, label, icon: Icon }) => (
        <label key={id}>
          <input type="radio" name="purpose" checked={purpose.value === id} onChange={() => choose(id)} />
          <Icon /> {label}
        </label>
      ))}
      <p class="quiet">{PURPOSES.find(({ id }) => id === purpose.value)?.about}</p>
    </fieldset>
  );
}

function Made({ link }: { link: MadeLink }) {
  const lack = purpose.value === "play" && studio.lack();
  return (
    <>
      <CopyBox label="Link" verb="Copy" text={link.url} isMain />
      <Fit length={link.length} />
      {link.length > MESSAGE && (
        <p class="control">
          <span class="quiet grow">Paste it into a mail or a document, or send the file.</span>
          <FileButton look="outlined" />
        </p>
      )}
      {link.warnings.map((warning) => (
        <p key={warning.cause}>{sentenceCase(problemText(warning))}.</p>
      ))}
      {lack && <p class="danger">Nobody can play this level yet: it has no {lack}.</p>}
      {purpose.value !== "play" && place.value > 0 && (
        <p>
          The lesson will open at its first step, but with your view. For a class, go back to that step first.
        </p>
      )}
      {purpose.value !== "play" && <ResultsChoice />}
      {purpose.value === "view" && base.value && (
        <CopyBox label="Embed in a page" verb="Copy HTML" text={embedding(link.url, level.value.name)} />
      )}
    </>
  );
}

function ResultsChoice() {
  const isRunning = phase.value === "baking" || phase.value === "running";
  const when = isRunning ? ", when the run ends" : ", once there is a run";
  return (
    <Checkbox
      label={`Include results${isComplete.value ? "" : when}`}
      tooltip="They show at once, while the run is made again"
      value={wantsResults.value}
      onCommit={(isOn) => {
        wantsResults.value = isOn;
      }}
    />
  );
}

function Scannable({ url }: { url: string }) {
  const isLarge = useSignal(false);
  const setLarge = (isOn: boolean) => () => {
    isLarge.value = isOn;
  };
  if (!base.value) return <p class="qr absent">A QR code needs an address.</p>;
  if (new TextEncoder().encode(url).length > QR_CAPACITY) {
    return <p class="qr absent">This link is too long for a QR code.</p>;
  }
  return (
    <div class="scannable">
      <QrCode text={url} />
      <button type="button" onClick={setLarge(true)}>
        <Maximize2 /> Show it large
      </button>
      {isLarge.value && (
        <Dialog title={level.value.name} class="large-qr" onClose={setLarge(false)}>
          <QrCode text={url} />
        </Dialog>
      )}
    </div>
  );
}

function TooBig() {
  return (
    <div class="fields too-big">
      <p>
        <b>This level is too big for a link.</b> Send its file instead. Whoever gets it can drop it on their
        Footfall page, and has the same results.
      </p>
      <FileButton look="primary" />
    </div>
  );
}

function FileButton({ look }: { look: string }) {
  return (
    <button type="button" class={look} onClick={saveFile}>
      <Download /> Download the file
    </button>
  );
}

function Address() {
  const [summary, advice] = !base.value
    ? ["It has no address, and must be pasted into Footfall", "This page has none that others can use."]
    : isLocal.value
      ? [
          "Its address works on this computer only",
          "Others can still paste the link into their own Footfall.",
        ]
      : ["Nothing is uploaded: the level is in the link", "Links begin with this page's address."];
  return (
    <details class="grow">
      <summary>{summary}</summary>
      <p class="quiet advice">{advice} To lead to a Footfall page elsewhere, give its address.</p>
      <TextField
        label="Address"
        value={chosenAddress.value}
        placeholder="https://…"
        onCommit={chooseAddress}
      />
    </details>
  );
}
