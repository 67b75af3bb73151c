"""The main job: does shared biology link a drug to a condition, and would the drug push it the right way?

`answers` puts an answer together. Its tag comes from `rule`, which follows the `paths` to the condition's
`linked_genes` and weighs each by its `basis`. Its direction comes from `direction`, which sets the drug's
`net_effects` against the condition's `wanted_effects`. `index` and `tagging` make all this quick.
"""
