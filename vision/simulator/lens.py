"""Where the simulated camera is, and which point of the table each pixel sees."""

import math

import numpy as np

from vision.images import Array, Rect
from vision.simulator.conditions import Condition


class Lens:
    def __init__(self, condition: Condition, aim_mm: tuple[float, float], roll_deg: float) -> None:
        width, height = condition.size
        self._centre = np.array([width - 1, height - 1]) / 2
        self._focal = width / 2 / math.tan(math.radians(condition.field_deg) / 2)
        self._flip = -1 if condition.mirror else 1
        self._bend = condition.distortion * self._focal**2 / float(self._centre @ self._centre)
        tilt, roll = math.radians(condition.tilt_deg), math.radians(roll_deg)
        ahead = np.array([0, -math.sin(tilt), -math.cos(tilt)])
        right, down = np.array([1.0, 0, 0]), np.array([0, math.cos(tilt), -math.sin(tilt)])
        cos, sin = math.cos(roll), math.sin(roll)
        self._axes = np.array([cos * right + sin * down, cos * down - sin * right, ahead])
        self.position = np.array([*aim_mm, 0]) - ahead * condition.view_mm * self._focal / width

        x = ((np.arange(width) - self._centre[0]) * self._flip / self._focal).astype(np.float32)[None, :]
        y = ((np.arange(height) - self._centre[1]) / self._focal).astype(np.float32)[:, None]
        if self._bend:
            stretch = 1 + self._bend * (x * x + y * y)
            x, y = x * stretch, y * stretch
        rays = [a * x + (b * y + c) for a, b, c in self._axes.T.tolist()]
        drop = np.maximum(-rays[2], 0.05)
        self._run = (rays[0] / drop, rays[1] / drop)

    def seen(self, rect: Rect, height_mm: float | Array) -> tuple[Array, Array]:
        """The table's x and y under the point at this height that each pixel sees."""
        x, y, z = self.position.tolist()
        fall = z - height_mm
        return x + self._run[0][rect.slices] * fall, y + self._run[1][rect.slices] * fall

    def project(self, points_mm: Array) -> Array:
        """Pixels for rows of x, y and height."""
        local = (points_mm - self.position) @ self._axes.T
        ideal = local[:, :2] / np.maximum(local[:, 2:], 1)
        wanted = np.maximum(np.linalg.norm(ideal, axis=1, keepdims=True), 1e-9)
        radius = wanted
        for _ in range(6 if self._bend else 0):
            slope = np.maximum(1 + 3 * self._bend * radius**2, 0.5)
            radius = np.clip(radius - (radius + self._bend * radius**3 - wanted) / slope, 0, 2 * wanted)
        return np.asarray(ideal * radius / wanted * (self._flip, 1) * self._focal + self._centre)
