//! From keys to actions.

use footfall_level::Problem;

use crate::action::for_shortcut;
use crate::editor::Outcome;
use crate::{Action, Editor, Key, Reply};

impl Editor {
    pub(crate) fn key_down(&mut self, key: &Key) -> Outcome {
        let ignored = Reply { ignored: true, request: None };
        // Whatever else is held, since a drag often has Shift or Ctrl down.
        if key.key == "Escape" && self.is_enabled(Action::Cancel) {
            return self.perform(Action::Cancel);
        }
        self.hold(key)?;
        if key.modifiers.alt {
            return Ok(ignored);
        }
        if key.code == "Space" {
            self.navigation.space_held = true;
            // A button that has the focus still needs it.
            return Ok(ignored);
        }
        if !key.modifiers.ctrl && self.navigation.press_fly_key(&key.code) {
            return Ok(Reply::default());
        }
        if self.selection.is_empty() && !key.modifiers.ctrl && self.steer_by_arrow(key) {
            return Ok(Reply::default());
        }
        match for_shortcut(&shortcut(key)) {
            // The browser then fires its paste event, which needs no permission.
            None | Some(Action::Paste) => Ok(ignored),
            // The browser's own use of such keys, as in bookmarking, would only surprise.
            Some(action) if !self.is_enabled(action) => {
                Ok(Reply { ignored: !key.modifiers.ctrl || action == Action::Copy, request: None })
            }
            Some(action) => self.perform(action),
        }
    }

    pub(crate) fn key_up(&mut self, key: &Key) -> Result<(), Problem> {
        self.navigation.space_held &= key.code != "Space";
        self.navigation.release_fly_key(&key.code);
        self.hold(key)
    }

    /// A modifier changes a drag at once, without waiting for the pointer to move.
    fn hold(&mut self, key: &Key) -> Result<(), Problem> {
        let changed = std::mem::replace(&mut self.modifiers, key.modifiers) != key.modifiers;
        if changed && self.navigation.drag.is_none() { self.follow_pointer() } else { Ok(()) }
    }
}

/// Such as `Ctrl+Shift+Z`. Letters go by character. Digits go by place, since AZERTY has them shifted.
fn shortcut(key: &Key) -> String {
    let digit = key.code.strip_prefix("Digit");
    let is_other_script =
        key.key.chars().count() == 1 && key.key.chars().all(|own| own.is_alphabetic() && own > 'ɏ');
    let name = match (digit, key.code.strip_prefix("Key")) {
        (Some(digit), _) => digit.to_owned(),
        (_, Some(letter)) if is_other_script => letter.to_owned(),
        _ if key.key.len() == 1 => key.key.to_uppercase(),
        _ => key.key.trim_start_matches("Arrow").to_owned(),
    };
    let ctrl = if key.modifiers.ctrl { "Ctrl+" } else { "" };
    let shift = if key.modifiers.shift && digit.is_none() { "Shift+" } else { "" };
    format!("{ctrl}{shift}{name}")
}
