"""Circuits of the tests' own, as complex points in metres, and ways to spoil and compare them."""

import numpy as np


def circuit(count=400):
    """About 4 km, anticlockwise, and unlike its own mirror image."""
    angle = np.linspace(0, 2 * np.pi, count + 1)[:-1]
    radius = 500 + 130 * np.cos(2 * angle) + 110 * np.sin(3 * angle + 1) + 50 * np.cos(5 * angle)
    return radius * np.exp(1j * angle)


def eight(count=400):
    angle = np.linspace(0, 2 * np.pi, count + 1)[:-1]
    return 600 * np.cos(angle) + 250j * np.sin(2 * angle)


def ring(points):
    return np.append(points, points[0])


def even(points, count):
    points = ring(points)
    along = np.append(0, np.cumsum(abs(np.diff(points))))
    return np.interp(np.linspace(0, along[-1], count, endpoint=False), along, points)


def beside(points, distance):
    heading = np.roll(points, -1) - np.roll(points, 1)
    return points + 1j * distance * heading / abs(heading)


def xy(points):
    return np.column_stack([points.real, points.imag])


def as_complex(rows):
    return rows[:, 0] + 1j * rows[:, 1]


def degrees(points, latitude=60, longitude=15):
    """Rows of longitude and latitude."""
    east = longitude + points.real / 111_195 / np.cos(np.radians(latitude))
    return np.column_stack([(east + 180) % 360 - 180, latitude + points.imag / 111_195]).tolist()


def misfit(rows, points):
    """From 0 for the same shape to 1. Only place, size, turn and start do not count."""
    one, other = (even(line, 1024) for line in (as_complex(rows), points))
    one, other = ((a - a.mean()) / np.linalg.norm(a - a.mean()) for a in (one, other))
    match = abs(np.fft.ifft(np.fft.fft(one) * np.fft.fft(other).conj())).max()
    return np.sqrt(max(0, 1 - match**2))


def shaken(points, spread, random):
    return points + spread * as_complex(random.normal(size=(len(points), 2)))


def track_day(lap, laps, step, seed):
    """A log with noise, spikes, a wait in the paddock, the drive in and out, and a stop."""
    random = np.random.default_rng(seed)
    lap = even(lap, int(abs(np.diff(ring(lap))).sum() / step))
    lap = np.roll(lap, -abs(lap - lap.mean()).argmax())
    outward = (lap[0] - lap.mean()) / abs(lap[0] - lap.mean())
    drive = np.linspace(lap[0] + 700 * outward, lap[0], int(700 / step))
    driven = np.tile(lap, laps)
    stop = random.integers(len(driven))
    driven = np.insert(driven, stop, np.full(200, driven[stop]))
    log = shaken(np.concatenate([np.full(300, drive[0]), drive, driven, drive[::-1]]), 3, random)
    spikes = random.choice(len(log), 3 * laps)
    log[spikes] = shaken(log[spikes], 600, random)
    return log
