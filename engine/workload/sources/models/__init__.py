"""Works out the GEMMs of a model, from its config or from its checkpoint."""
