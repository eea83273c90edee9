"""Records what a real control plane with Kyverno does with Scenarios. See docs/recording.md."""
