//! The source is laid out as `docs/architecture.md` says.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::Visit;
use syn::{ItemUse, UseTree, Visibility};

use crate::support::files_under;

/// Each may import from those before it.
const ROOMS: [&str; 11] = [
    "model",
    "engine",
    "formats",
    "analysis",
    "render",
    "game",
    "files",
    "devices",
    "controller",
    "app",
    "cli",
];

/// A path such as `crate::game::Game`, in pieces.
type Name = Vec<String>;

/// What one file names, with `self` and `super` spelt out.
#[derive(Default)]
struct Module {
    name: Name,
    imports: Vec<Name>,
    /// What it only passes on with `pub use`, by its last piece.
    exports: BTreeMap<String, Name>,
}

impl Module {
    fn absolute(&self, path: Name) -> Name {
        if !["self", "super"].contains(&path[0].as_str()) {
            return path;
        }
        let mut name = self.name.clone();
        for piece in path {
            match piece.as_str() {
                "self" => {}
                "super" => name.truncate(name.len() - 1),
                _ => name.push(piece),
            }
        }
        name
    }

    fn is_test(&self) -> bool {
        self.name.iter().any(|piece| piece == "tests")
    }

    fn room(&self) -> Option<usize> {
        room_of(&self.name)
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &ItemUse) {
        for (alias, path) in leaves(&item.tree, Vec::new()) {
            let name = self.absolute(path);
            if matches!(item.vis, Visibility::Inherited) {
                self.imports.push(name);
            } else {
                self.exports.insert(alias, name);
            }
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let pieces: Name = path
            .segments
            .iter()
            .map(|piece| piece.ident.to_string())
            .collect();
        if pieces.len() > 1 {
            self.imports.push(self.absolute(pieces));
        }
        syn::visit::visit_path(self, path);
    }

    /// `pub(in crate::game)` imports nothing.
    fn visit_visibility(&mut self, _: &Visibility) {}

    /// Only tests are written as modules inside a file.
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}
}

/// Each path in `tree`, with the name that it gets.
fn leaves(tree: &UseTree, mut path: Name) -> Vec<(String, Name)> {
    let (ident, alias) = match tree {
        UseTree::Name(leaf) => (&leaf.ident, &leaf.ident),
        UseTree::Rename(leaf) => (&leaf.ident, &leaf.rename),
        UseTree::Glob(_) => return vec![("*".to_owned(), path)],
        UseTree::Path(step) => {
            path.push(step.ident.to_string());
            return leaves(&step.tree, path);
        }
        UseTree::Group(group) => {
            return group
                .items
                .iter()
                .flat_map(|item| leaves(item, path.clone()))
                .collect();
        }
    };
    path.push(ident.to_string());
    vec![(alias.to_string(), path)]
}

fn modules() -> BTreeMap<Name, Module> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut modules = BTreeMap::new();
    for file in files_under("src", "rs") {
        let path = file.strip_prefix(&source).unwrap().with_extension("");
        let mut name = vec!["crate".to_owned()];
        name.extend(path.iter().map(|piece| piece.to_str().unwrap().to_owned()));
        name.pop_if(|last| last == "mod" || last == "lib");
        let text = std::fs::read_to_string(&file).unwrap();
        assert!(
            text.starts_with("//! "),
            "{} does not say what it is for",
            file.display()
        );
        let mut module = Module {
            name: name.clone(),
            ..Module::default()
        };
        module.visit_file(&syn::parse_file(&text).unwrap());
        modules.insert(name, module);
    }
    assert!(modules.len() > 100);
    modules
}

fn room_of(name: &Name) -> Option<usize> {
    let [root, folder, ..] = &name[..] else {
        return None;
    };
    ROOMS
        .iter()
        .position(|room| root == "crate" && room == folder)
}

/// The module in which `name` is written, following `pub use`. None for another crate's.
fn home_of<'a>(name: &[String], modules: &'a BTreeMap<Name, Module>) -> Option<&'a Name> {
    let module = (1..=name.len())
        .rev()
        .find_map(|length| modules.get(&name[..length]))?;
    let Some(passed_on) = name
        .get(module.name.len())
        .and_then(|item| module.exports.get(item))
    else {
        return Some(&module.name);
    };
    // `pub use board::Board` starts from the module itself.
    let from_here = [&module.name[..], passed_on].concat();
    home_of(
        if passed_on[0] == "crate" {
            passed_on
        } else {
            &from_here
        },
        modules,
    )
}

#[test]
fn each_room_imports_only_from_those_before_it() {
    let modules = modules();
    for module in modules.values() {
        let Some(room) = module.room() else {
            let is_outside = matches!(
                module.name.last().unwrap().as_str(),
                "crate" | "main" | "double_click" | "bench" | "fuzz"
            );
            assert!(is_outside, "{:?} is in no room", module.name);
            continue;
        };
        for name in module.imports.iter().chain(module.exports.values()) {
            let other = home_of(name, &modules).and_then(room_of);
            assert!(other <= Some(room), "{:?} imports {name:?}", module.name);
        }
    }
}

#[test]
fn the_window_the_disk_threads_and_the_clock_stay_in_their_rooms() {
    let from = |first: &str| ROOMS.iter().position(|room| *room == first).unwrap()..ROOMS.len();
    for module in modules().values().filter(|module| !module.is_test()) {
        let Some(room) = module.room() else { continue };
        let is_in_controller =
            ROOMS[room] == "controller" && module.name.last().unwrap() != "threads";
        for name in &module.imports {
            let pieces: Vec<&str> = name.iter().map(String::as_str).collect();
            let is_allowed = match pieces[..] {
                ["egui" | "eframe" | "rfd", ..] => ROOMS[room] == "app",
                ["std", "fs", ..] => from("files").contains(&room),
                ["std", "thread", ..] | ["std", "time", "Instant" | "SystemTime", ..] => {
                    from("files").contains(&room) && !is_in_controller
                }
                _ => true,
            };
            assert!(is_allowed, "{:?} imports {name:?}", module.name);
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let modules = modules();
    let mut needs: BTreeMap<&Name, BTreeSet<&Name>> = BTreeMap::new();
    for module in modules.values() {
        let homes = module
            .imports
            .iter()
            .filter_map(|name| home_of(name, &modules));
        needs.insert(
            &module.name,
            homes.filter(|home| **home != module.name).collect(),
        );
    }
    // A file is in no circle if it needs none of those that are left, or none of them needs it.
    while let Some(&free) = needs.keys().find(|name| {
        needs[*name].iter().all(|other| !needs.contains_key(other))
            || needs.values().all(|others| !others.contains(*name))
    }) {
        needs.remove(free);
    }
    let circles: Vec<String> = needs.keys().map(|name| name.join("::")).collect();
    assert_eq!(circles, [""; 0]);
}
