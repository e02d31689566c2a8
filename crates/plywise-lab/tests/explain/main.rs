//! Trees, traces and pictures, through the library.

mod games;
mod pictures;
mod reading;
mod support;
mod trees;
