import torch
from torch.nn.functional import interpolate

from traindock_jobs.data.batch_augmentation import BatchAugmentation

IMAGES = torch.randint(0, 256, (4, 40, 40, 3), dtype=torch.uint8, generator=torch.Generator().manual_seed(0))


def test_a_flip_gives_each_image_or_its_exact_mirror():
    flip = BatchAugmentation("flip", 40, seed=0)
    windows = torch.tensor([[0.0, 1, 0, 1], [1, -1, 0, 1]] * 2)
    assert torch.equal(flip(IMAGES, windows), torch.stack([IMAGES[0], IMAGES[1].flip(1), IMAGES[2], IMAGES[3].flip(1)]))
    drawn = flip.windows(1000, epoch=1)
    assert {tuple(one) for one in drawn.tolist()} == {(0, 1, 0, 1), (1, -1, 0, 1)}
    assert 450 < drawn[:, 0].sum() < 550


def test_a_crop_is_the_window_that_it_names_and_a_resize_is_antialiased():
    cut = BatchAugmentation("crop", 20, 0)(IMAGES, torch.tensor([[0.25, 0.5, 0.5, 0.5]] * 4))
    assert torch.equal(cut, IMAGES[:, 20:, 10:30])
    shrunk = BatchAugmentation("crop", 25, 0)(IMAGES, torch.tensor([[0.0, 1, 0, 1]] * 4))
    expected = interpolate(IMAGES.permute(0, 3, 1, 2).float(), 25, mode="bilinear", antialias=True).permute(0, 2, 3, 1)
    assert (shrunk - expected).abs().max() <= 0.501


def test_crops_lie_inside_the_image_and_keep_half_of_it():
    left, width, top, height = BatchAugmentation("crop_flip", 32, 0).windows(5000, 1).T
    edges = torch.stack([left, left + width, top, top + height])
    assert -1e-6 <= edges.min() <= edges.max() <= 1 + 1e-6
    assert 0.499 < (width * height).abs().min() < 0.51
    assert (BatchAugmentation("crop", 32, 0).windows(100, 1)[:, 1] > 0).all()


def test_an_images_draws_depend_only_on_the_seed_the_epoch_and_its_position():
    def windows(seed, epoch, count):
        return BatchAugmentation("crop_flip", 32, seed).windows(count, epoch)[:10]

    assert torch.equal(windows(1, 2, 10), windows(1, 2, 500))
    assert not any(torch.equal(windows(1, 2, 10), other) for other in (windows(2, 2, 10), windows(1, 3, 10)))
