//! The module `gameolife._native`: conversions between Python and the core. The package around it has
//! the names and the docstrings that users see, and `_native.pyi` has its types.

mod calls;
mod conversions;
mod engine;
mod failure;
mod opening;
mod requests;
mod value;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::engine::{Engine, later};
    #[pymodule_export]
    use crate::opening::{empty, load, own_folder, read, unpack};
    #[pymodule_export]
    use crate::requests::{
        animate, census, check_file_name, collisions, find, identify, pack, placements, save,
        save_animation, save_as, search, write,
    };
    #[pymodule_export]
    use crate::value::Value;
}
