//! What can be wrong with a rule file.

use crate::model::grouped;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{fault}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub(in crate::model::rule) struct FileError {
    line: Option<usize>,
    fault: FileFault,
}

/// A `String` here is text from the file, or another crate's error message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum FileFault {
    #[error("{0}")]
    Unreadable(String),
    #[error("it has neither @TABLE nor @TREE")]
    NoTransitions,
    #[error("{0} must come first")]
    Missing(&'static str),
    #[error("{0} cannot change once it is set")]
    Changed(&'static str),
    #[error("the number of states must be from 2 to 256, not \"{0}\"")]
    StateCount(String),
    #[error("there is no state {0}; the last is {1}")]
    NoSuchState(String, usize),

    // Tables.
    #[error("\"{0}\" is not Moore, vonNeumann, hexagonal or oneDimensional")]
    Neighbourhood(String),
    #[error("this neighbourhood has no symmetry \"{0}\", only {1}")]
    Symmetry(String, String),
    #[error("a variable is written like var a={{0,1,2}}")]
    Variable,
    #[error("\"{0}\" is neither a state nor a variable")]
    UnknownName(String),
    #[error("a transition needs {needed} entries, and this has {found}")]
    TooFewEntries { needed: usize, found: usize },
    #[error("the new state \"{0}\" is a variable that stands for none of the cells before it")]
    FreeOutput(String),
    #[error("with its variables and symmetries spelt out, the table is past the limit of {} transitions", grouped(*.0))]
    TooManyTransitions(usize),
    #[error("the table tells so many cases apart that compiling it is past the limit of {} steps", grouped(*.0))]
    TooIntricate(usize),

    // Trees.
    #[error("the number of neighbours must be 4 or 8, not \"{0}\"")]
    NeighbourCount(String),
    #[error("a node is a level and {0} numbers")]
    Node(usize),
    #[error("node {0} is not an earlier node of the level below")]
    Child(u32),
    #[error("num_nodes says {stated}, but there are {found}")]
    NodeCount { stated: String, found: usize },
    #[error("the last node must have level {0}")]
    Root(usize),
}

impl FileFault {
    pub(super) fn at(self, line: usize) -> FileError {
        FileError {
            line: Some(line),
            fault: self,
        }
    }
}

impl From<FileFault> for FileError {
    fn from(fault: FileFault) -> Self {
        Self { line: None, fault }
    }
}
