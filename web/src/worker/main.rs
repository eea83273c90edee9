//! The engine's module: all that a link's first result and an edit need, and no more, since every visit waits for it.

mod queries;

fn main() {
    queries::reserve_memory();
}
