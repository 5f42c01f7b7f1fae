//! Answers the requests of the Patterns panel about folders.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use super::Controller;
use super::collection::Collection;
use super::output::{FoldersView, Output};
use super::request::Browse;
use super::slow_work::{self, Finished};
use super::task::TaskKind;
use crate::files::{Listing, disk};
use crate::game::{Notice, Setting};

impl Controller {
    pub(super) fn browse(&mut self, request: Browse) {
        match request {
            Browse::Keep(is_wanted) => {
                self.is_browsing = is_wanted;
                self.list_folder();
            }
            Browse::Show(folder) => self.show_folder(folder),
            Browse::Add(folder) => {
                let folder = std::path::absolute(&folder)
                    .unwrap_or(folder)
                    .components()
                    .collect();
                let FoldersView { own, gollys, .. } = &self.folders;
                if ![own, gollys]
                    .into_iter()
                    .flatten()
                    .any(|known| *known == folder)
                {
                    self.apply(Setting::Folder(PathBuf::clone(&folder), true), &|| false);
                }
                self.show_folder(Some(folder));
                self.outputs.push(Output::ShowPatterns);
            }
            Browse::Forget(folder) => {
                self.announce(Notice::info(format!(
                    "{} is off the list; its files stay",
                    disk::name_of(&folder)
                )));
                self.apply(Setting::Folder(folder, false), &|| false);
                self.show_folder(None);
            }
            Browse::AddToOwn(name) => {
                let Some(folder) = self.folders.own.clone() else {
                    return self
                        .announce(Notice::problem("There is no home folder for My Patterns"));
                };
                let snapshot = self.tabs.game().snapshot();
                self.tasks.start(TaskKind::Saving, move |_| {
                    slow_work::add_to_own(&snapshot, name, &folder)
                });
            }
        }
    }

    fn show_folder(&mut self, folder: Option<PathBuf>) {
        if self.folders.shown != folder {
            self.folders.shown = folder;
            self.folders.collection = None;
        }
        self.list_folder();
    }

    /// The work only goes on while the panel is open.
    pub(super) fn list_folder(&mut self) {
        self.tasks.cancel(TaskKind::Browsing);
        let Some(folder) = self.folders.shown.clone().filter(|_| self.is_browsing) else {
            return;
        };
        let earlier = self.folders.collection.clone().and_then(Result::ok);
        self.tasks.start(TaskKind::Browsing, move |on_progress| {
            let listing = Listing::of(&folder, &|| !on_progress(0.0));
            Ok(Finished::Collected(listing.map(|listing| {
                Collection::new(listing, earlier.as_deref())
            })))
        });
    }

    pub(super) fn take_in_collection(&mut self, collection: io::Result<Collection>) {
        let is_own = self.folders.shown == self.folders.own;
        let collection = collection
            .map(Arc::new)
            .map_err(|error| match error.kind() {
                io::ErrorKind::NotFound if is_own => {
                    Notice::info("Add to My Patterns (Ctrl+D) keeps the selection here")
                }
                _ => Notice::problem(format!("Cannot open the folder: {}", disk::cause(&error))),
            });
        self.folders.collection = Some(collection.clone());
        if let Ok(collection) = collection {
            let rules = self.rule_folders.clone();
            self.tasks.start(TaskKind::Browsing, move |on_progress| {
                collection.look_into(&rules, on_progress);
                Ok(Finished::LookedInto)
            });
        }
    }
}
