//! Changing a behaviour tree, and keeping the profiles that follow it in step.

use footfall_level::{DEFAULT_TREE, Level, PERSONAS, Problem, Profile, TreeNode};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::setting::{fresh, not_own};

/// `at` is a path from the root: the place of each node among its siblings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TreeEdit {
    /// Makes a new tree, as a copy of the one with this name.
    CopyOf(String),
    Rename(String),
    /// Its profiles go back to the default tree. The default tree only loses its changes, as do its personas.
    Delete,
    /// Adds a node, before the one that is `at` now. It gets the target that its type needs.
    Insert {
        at: Vec<usize>,
        node: TreeNode,
    },
    /// Replaces a node, but for its children. It loses what its type does not take.
    Change {
        at: Vec<usize>,
        node: TreeNode,
    },
    Remove {
        at: Vec<usize>,
    },
    /// `to` is its path afterwards.
    Move {
        at: Vec<usize>,
        to: Vec<usize>,
    },
}

pub(crate) fn edit_tree(head: &mut Level, name: &str, edit: TreeEdit) -> Result<(), Problem> {
    let find = |name: &str| head.tree(name).ok_or_else(|| not_own("tree", name));
    let mut tree = find(if let TreeEdit::CopyOf(like) = &edit { like } else { name })?;
    match edit {
        TreeEdit::CopyOf(_) => {
            head.trees.insert(fresh("tree", name, head.tree_names())?, tree);
            return Ok(());
        }
        TreeEdit::Rename(to) if to == name => return Ok(()),
        TreeEdit::Rename(to) => return replace(head, name, Some(fresh("tree", &to, head.tree_names())?)),
        TreeEdit::Delete => return replace(head, name, None),
        TreeEdit::Insert { at, node } => insert(&mut tree, &at, fitted(node))?,
        TreeEdit::Change { at, node } => {
            let old = node_at(&mut tree, &at)?;
            let new = fitted(TreeNode { children: std::mem::take(&mut old.children), ..node });
            if !old.is_called(&new.name) {
                carry_weights(head, name, old, &new.name);
            }
            *old = new;
        }
        TreeEdit::Remove { at } => drop(remove(&mut tree, &at)?),
        TreeEdit::Move { at, to } => remove(&mut tree, &at).and_then(|node| insert(&mut tree, &to, node))?,
    }
    head.trees.insert(name.to_owned(), tree);
    drop_stray_weights(head);
    Ok(())
}

/// Each name once, in the tree's order.
pub(crate) fn branch_weights(level: &Level, profile: &Profile) -> Vec<(String, f64)> {
    let mut weights: Vec<(String, f64)> = Vec::new();
    for branch in level.tree_of(profile).iter().flat_map(TreeNode::branches) {
        if !weights.iter().any(|(name, _)| branch.is_called(name)) {
            weights.push((branch.name.clone(), branch.weight));
        }
    }
    weights
}

/// Renames one of the level's trees, or without `to` deletes it.
fn replace(head: &mut Level, name: &str, to: Option<String>) -> Result<(), Problem> {
    let tree = head.trees.remove(name).ok_or_else(|| not_own("tree", name))?;
    for profile in head.profiles.values_mut().filter(|profile| profile.tree_name() == Some(name)) {
        profile.tree = Some(to.clone().unwrap_or_else(|| DEFAULT_TREE.to_owned()));
    }
    head.trees.extend(to.map(|to| (to, tree)));
    if name == DEFAULT_TREE {
        // Their weights were for the tree as it was changed.
        head.profiles.retain(|name, own| {
            own.tree_name() != Some(DEFAULT_TREE) || PERSONAS.iter().all(|(persona, _)| persona != name)
        });
    }
    drop_stray_weights(head);
    Ok(())
}

/// Gives each profile's weight for a branch to its new name too. A built-in profile becomes the level's own.
fn carry_weights(head: &mut Level, tree: &str, branch: &TreeNode, to: &str) {
    for name in head.profile_names().into_iter().map(str::to_owned).collect::<Vec<_>>() {
        let Some(mut profile) = head.profile(&name).filter(|own| own.tree_name() == Some(tree)) else {
            continue;
        };
        if let Some((_, &weight)) = profile.weights.iter().find(|(name, _)| branch.is_called(name)) {
            profile.weights.entry(to.to_lowercase()).or_insert(weight);
            head.profiles.insert(name, profile);
        }
    }
}

fn drop_stray_weights(head: &mut Level) {
    let mut profiles = std::mem::take(&mut head.profiles);
    for profile in profiles.values_mut() {
        head.fit_weights(profile);
    }
    head.profiles = profiles;
}

fn fitted(node: TreeNode) -> TreeNode {
    let rule = node.kind.rule();
    let target = node.target.filter(|target| rule.targets.contains(target)).or(rule.targets.first().copied());
    let value = node.value.filter(|&value| rule.value.is_some_and(|dial| value != dial.usual));
    TreeNode { target, value, name: node.name.trim().to_owned(), ..node }
}

fn lost() -> Problem {
    Problem::new("tree", "there is no such place in it")
}

fn node_at<'a>(tree: &'a mut TreeNode, path: &[usize]) -> Result<&'a mut TreeNode, Problem> {
    path.iter().try_fold(tree, |node, &child| node.children.get_mut(child).ok_or_else(lost))
}

fn insert(tree: &mut TreeNode, path: &[usize], node: TreeNode) -> Result<(), Problem> {
    let (&place, above) = path.split_last().ok_or_else(lost)?;
    let siblings = &mut node_at(tree, above)?.children;
    (place <= siblings.len()).then(|| siblings.insert(place, node)).ok_or_else(lost)
}

fn remove(tree: &mut TreeNode, path: &[usize]) -> Result<TreeNode, Problem> {
    let (&place, above) = path.split_last().ok_or_else(|| Problem::new("tree", "its root must stay"))?;
    let siblings = &mut node_at(tree, above)?.children;
    (place < siblings.len()).then(|| siblings.remove(place)).ok_or_else(lost)
}
