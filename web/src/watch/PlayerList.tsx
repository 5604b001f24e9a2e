import { ActionButton } from "../tools/ActionButton";

export function PlayerList() {
  return (
    <section class="watch" aria-label="Players to watch">
      <p class="quiet">See what one player sees, remembers and weighs.</p>
      <ActionButton id="watch" look="primary" />
    </section>
  );
}
