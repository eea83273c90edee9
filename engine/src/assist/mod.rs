//! Help with the inputs: offers, fixes and completion.
