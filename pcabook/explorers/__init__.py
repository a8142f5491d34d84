"""Figures to drag, by mouse, touch or keyboard. End a notebook cell with one.

Each needs no kernel and no network once shown, and prints as a still picture. A cloud
may have up to 500 points, and has one scale on every axis unless the figure says not.
"""

from pcabook.explorers._explorer import Explorer
from pcabook.explorers._geometry import (
    change_unit,
    compare_lines,
    drag_points,
    move_vector,
    rotate_cloud,
    turn_axis,
    walk_circle,
)
from pcabook.explorers._spectra import plant_axis, rebuild_images, shrink_directions

__all__ = [
    "Explorer",
    "change_unit",
    "compare_lines",
    "drag_points",
    "move_vector",
    "plant_axis",
    "rebuild_images",
    "rotate_cloud",
    "shrink_directions",
    "turn_axis",
    "walk_circle",
]
