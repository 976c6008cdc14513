import torch

from traindock_jobs.data.feature_augmentation import FeatureCrop


def test_each_crop_is_a_square_of_its_own_map_and_every_place_is_drawn():
    crop, maps = FeatureCrop(0.8, 10, seed=1), torch.randn(200, 10, 10, 3).half()
    windows = crop.windows(200, epoch=1)
    places = [divmod(one, 10) for one in windows.tolist()]
    assert set(places) == {(top, left) for top in range(3) for left in range(3)}
    expected = [one[top : top + 8, left : left + 8] for one, (top, left) in zip(maps, places, strict=True)]
    assert torch.equal(crop(maps, windows), torch.stack(expected))


def test_the_draws_depend_on_the_seed_and_the_epoch_alone():
    first, again, later, other = (
        FeatureCrop(0.8, 10, seed).windows(50, epoch).tolist() for seed, epoch in ((1, 1), (1, 1), (1, 2), (2, 1))
    )
    assert first == again
    assert later != first != other


def test_a_crop_reads_nothing_back_from_the_device():
    maps, windows = torch.empty(4, 12, 12, 3, device="meta"), torch.empty(4, dtype=torch.int64, device="meta")
    assert FeatureCrop(0.83, 12, 0)(maps, windows).shape == (4, 10, 10, 3)
