"""Reading datasets as people have them, and the one stored form that training sees. Needs no torch.

The steps: `sources` and `parquet` fill the tree. `inventory` sets files aside. `labelling` finds each file's label, and
`labels` makes one class map. `inspecting` decodes. `duplicates` and `fixed_views` find copies. `relatives` finds the
images that must share a split, and `splitting` assigns the splits. `report` and `writing` store the result.
"""
