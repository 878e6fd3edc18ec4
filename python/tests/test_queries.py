import numpy as np
import pytest

import wideberth as wb
from conftest import box


def random_boxes(count, dimensions, seed):
    low = np.random.default_rng(seed).uniform(0, 10, (count, dimensions)).astype(np.float32)
    return np.hstack([low, low + 1])


def overlaps(a, b):
    d = a.shape[1] // 2
    return ((a[:, None, :d] <= b[None, :, d:]) & (b[None, :, :d] <= a[:, None, d:])).all(axis=2)


def as_set(pairs):
    return set(map(tuple, pairs.tolist()))


@pytest.mark.parametrize("kind, dimensions", [("auto", 3), ("octree", 3), ("quadtree", 2)])
def test_an_index_agrees_with_brute_force(kind, dimensions):
    boxes, others = random_boxes(300, dimensions, 1), random_boxes(40, dimensions, 2)
    index = wb.Index(np.asfortranarray(boxes), kind)
    assert as_set(index.pairs()) == as_set(np.argwhere(np.triu(overlaps(boxes, boxes), 1)))
    assert as_set(index.pairs(wb.Index(others))) == as_set(np.argwhere(overlaps(boxes, others)))
    assert [sorted(each) for each in index.overlapping(others)] == [
        list(np.flatnonzero(row)) for row in overlaps(others, boxes)]


def test_an_index_answers_points_and_rays_after_changes():
    index = wb.Index([[0, 0, 1, 1], [3, 0, 4, 1], [20, 0, 21, 1]])
    index.move([6, 0, 7, 1], handles=[2])
    assert index.insert([9, 0, 10, 1]) == 3
    index.remove(0)
    assert len(index) == 3
    hits = index.raycast([-1, 0.5], [2, 0], most=None)
    assert list(hits[0]) == [1, 2, 3] and list(hits.distances) == [2, 3.5, 5]
    assert list(index.nearest([[8.5, 0.5], [0, 0]]).handles) == [3, 1]
    assert sorted(index.within([5, 0.5], 1)[0]) == [1, 2]
    assert len(index.overlapping([])) == 0 and len(index.nearest([]).distances) == 0


def test_doubles_are_rounded_outward():
    index = wb.Index([[0, 0, 0.7, 1]])  # the nearest float32 is under 0.7
    assert index.raycast([1, 0.5], [-1, 0]).distances[0] <= 0.3


def test_a_mesh_answers_points_rays_and_boxes():
    cube = wb.Mesh(*box((0, 0, 0), (1, 1, 1)))
    hits = cube.raycast([[0.3, 0.4, 5], [3, 3, 5]], [0, 0, -2])
    assert list(hits.t) == [2, np.inf] and hits.triangle[0] in (10, 11) and hits.triangle[1] == -1
    nearest = cube.closest([[4, 5, 0.5], [20, 0, 0]], limit=6)
    assert list(nearest.distance) == [5, np.inf] and list(nearest.point[0]) == [1, 1, 0.5]
    assert list(cube.side([[2, 0, 0], [1, 0.5, 0.5], [0.5, 0.5, 0.5]])) == [0, 1, 2]
    boxes = [[0.4, 0.4, 0.9, 0.6, 0.6, 2], [0.4, 0.4, 0.4, 0.6, 0.6, 0.6]]
    assert list(cube.box_side(boxes)) == [1, 2]
    assert [sorted(each) for each in cube.overlapping(boxes)] == [[10, 11], []]
    cube.refit(box((0, 0, 0), (2, 3, 4))[0])
    assert cube.bounds.tolist() == [[0, 0, 0], [2, 3, 4]]


def test_two_meshes_answer_a_batch_of_poses():
    cube = wb.Mesh(*box((0, 0, 0), (1, 1, 1)))
    poses = [[x, 0, 0, 0, 0, 0, 1] for x in (0.5, 1, 4)]
    assert list(cube.intersects(cube, poses)) == [True, True, False]
    assert list(cube.distance(cube, other_poses=poses).distance) == [0, 0, 3]
    assert [len(each) > 0 for each in cube.pairs(cube, poses)] == [True, True, False]
    impacts = cube.sweep(cube, poses[2], [[-2, 0, 0, 0, 0, 0, 1], [2, 0, 0, 0, 0, 0, 1]])
    assert impacts.time == pytest.approx([0.5, np.inf], abs=1e-4)


@pytest.mark.parametrize("attempt, words", [
    (lambda: wb.Mesh(np.zeros((3, 2)), [[0, 1, 2]]), r"shape \(n, 3\)"),
    (lambda: wb.Mesh(np.eye(3), [[0, 1, 2**32 + 2]]), "integers"),
    (lambda: wb.Mesh(np.eye(3), [[0, 1, 1.5]]), "integers"),
    (lambda: wb.Mesh(np.eye(3), [[0, 1, 3]]), "vert"),
    (lambda: wb.Index([[0, 0, 1, 1]], "rtree"), "quadtree"),
    (lambda: wb.Index([[0, 0, 1, np.nan]]), "box"),
    (lambda: wb.Index([[0, 0, 1, 1]]).remove(-1), "handle"),
    (lambda: wb.Index([[0, 0, 1, 1]]).move([[0, 0, 1, 1]] * 2, [0]), "1 handles for 2"),
])
def test_bad_arrays_are_refused(attempt, words):
    with pytest.raises(wb.ArgumentError, match=words):
        attempt()
