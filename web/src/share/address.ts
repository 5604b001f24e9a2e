/** The address that links begin with. */
import { computed, signal } from "@preact/signals";
import { checkBase } from "../../generated/footfall.js";
import { Slot } from "../store/slot";
import { isFramed } from "./mode";

const remembered = new Slot<string>("localStorage", "address");

/** Of a Footfall page that the user has named, or empty. */
export const chosenAddress = signal(remembered.read() ?? "");

/** This page's own. */
export const here = location.href.replace(/#.*/s, "");

/** A frame's address is its host's affair, and a file's is on one disk. Links from there are only fragments. */
const isAddressable = !isFramed && location.protocol.startsWith("http");

export const base = computed(() => chosenAddress.value || (isAddressable ? checkBase(here) : ""));

/** Links that begin so open on this computer alone. */
export const isLocal = computed(() =>
  /^(file:|https?:\/\/(localhost|127\.[\d.]+|\[::1\])([:/]|$))/i.test(base.value),
);

/** Throws a refusal, for a field to show. */
export function chooseAddress(typed: string) {
  chosenAddress.value = typed.trim() && checkBase(typed);
  remembered.write(chosenAddress.value || undefined);
}
