//! The two kinds of admission policy, each of which has a kind of binding.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Mutating,
    Validating,
}

impl Role {
    /// The role of a kind of policy or binding.
    pub fn of(kind: &str) -> Option<Self> {
        [Self::Mutating, Self::Validating].into_iter().find(|role| kind == role.policy() || kind == role.binding())
    }

    pub fn policy(self) -> &'static str {
        match self {
            Self::Mutating => "MutatingAdmissionPolicy",
            Self::Validating => "ValidatingAdmissionPolicy",
        }
    }

    pub fn binding(self) -> &'static str {
        match self {
            Self::Mutating => "MutatingAdmissionPolicyBinding",
            Self::Validating => "ValidatingAdmissionPolicyBinding",
        }
    }

    pub fn versions(self) -> &'static [&'static str] {
        match self {
            Self::Mutating => &["v1alpha1", "v1beta1", "v1"],
            Self::Validating => &["v1"],
        }
    }
}
