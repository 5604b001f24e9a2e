import { signal } from "@preact/signals";
import { ArrowLeft, Download } from "lucide-preact";
import { LESSONS, openLesson } from "../../lesson/catalogue";
import { downloadEntry, eraseEntry, openEntry, openStarter, putBack, STARTERS } from "../../state/library";
import { DELETED_DAYS, type Entry, keyOf } from "../../store/records";
import { entries } from "../../store/shelf";
import { Dialog } from "../../ui/Dialog";
import { IconButton } from "../../ui/IconButton";
import { fileSize, moment } from "../format";
import { LevelRow } from "./LevelRow";

/** With `versionsOf`, that level's versions in place of the list. */
const shown = signal<{ versionsOf?: string }>();

export const showLevels = () => showVersions(undefined);

export function showVersions(id: string | undefined) {
  shown.value = { versionsOf: id };
}

function close() {
  shown.value = undefined;
}

export function LevelsDialog() {
  if (!shown.value) return null;
  const entry = entries.value.find(({ id }) => id === shown.value?.versionsOf);
  return (
    <Dialog title={entry ? `Versions of “${entry.name}”` : "Levels"} class="levels" onClose={close}>
      {entry ? <Versions entry={entry} /> : <Levels />}
    </Dialog>
  );
}

function Levels() {
  const living = entries.value.filter(({ deleted }) => !deleted);
  const deleted = entries.value.filter(({ deleted }) => deleted);
  const start = (starter: (typeof STARTERS)[number]) => {
    close();
    openStarter(starter);
  };
  const take = (lesson: (typeof LESSONS)[number]) => {
    close();
    void openLesson(lesson);
  };
  return (
    <>
      <h3>Start a new level</h3>
      <div class="starters">
        {STARTERS.map((starter) => (
          <button key={starter.id} type="button" class="outlined" onClick={() => start(starter)}>
            <b>{starter.label}</b> <span class="quiet">{starter.about}</span>
          </button>
        ))}
      </div>
      <h3>Take a lesson</h3>
      <div class="starters">
        {LESSONS.map((lesson) => (
          <button key={lesson.id} type="button" class="outlined" onClick={() => take(lesson)}>
            <b>{lesson.label}</b> <span class="quiet">{lesson.about}</span>
          </button>
        ))}
      </div>
      <h3>In this browser</h3>
      {living.length === 0 && <p class="note">Every level that you edit or open is kept here.</p>}
      <ul class="rows" aria-label="Your levels">
        {living.map((entry) => (
          <LevelRow key={entry.id} entry={entry} onLeave={close} onVersions={() => showVersions(entry.id)} />
        ))}
      </ul>
      {deleted.length > 0 && <Deleted deleted={deleted} />}
      <p class="note">Clearing the browser's data removes these. Save a file of whatever matters.</p>
    </>
  );
}

function Deleted({ deleted }: { deleted: Entry[] }) {
  return (
    <>
      <h3>Deleted, and kept for {DELETED_DAYS} days</h3>
      <ul class="rows" aria-label="Deleted levels">
        {deleted.map((entry) => (
          <li key={entry.id}>
            <span class="clipped quiet grow">{entry.name}</span>
            <button type="button" onClick={() => putBack(entry)}>
              Put back
            </button>
            <button
              type="button"
              class="danger"
              onClick={() =>
                confirm(`Delete “${entry.name}” and all its versions for good?`) && eraseEntry(entry)
              }
            >
              Delete for good
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}

const focus = (element: HTMLElement | null) => element?.focus();

function Versions({ entry }: { entry: Entry }) {
  const restore = (version: Entry["versions"][0]) => {
    close();
    void openEntry(entry, version);
  };
  return (
    <>
      <button ref={focus} type="button" class="outlined back" onClick={showLevels}>
        <ArrowLeft /> All levels
      </button>
      <ul class="rows" aria-label="Versions">
        {entry.versions.map((version, place) => (
          <li key={keyOf(version)}>
            <span class="grow">{moment(version.time)}</span>
            <span class="quiet">{fileSize(version.size)}</span>
            <button type="button" class="restore" disabled={place === 0} onClick={() => restore(version)}>
              {place === 0 ? "Newest" : "Restore"}
            </button>
            <IconButton icon={Download} label="Download" onClick={() => downloadEntry(entry, version)} />
          </li>
        ))}
      </ul>
      <p class="note">Restoring loses nothing: the newest version stays in this list.</p>
    </>
  );
}
