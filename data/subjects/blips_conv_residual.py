"""Tell which of three short shapes is hidden in a signal, with a residual block."""

import keras
import numpy as np
from keras import layers

rng = np.random.default_rng(72)
shapes = np.array([[2, 2, -2, -2], [2, -2, 2, -2], [-2, 2, 2, -2]])
y = rng.integers(3, size=800)
x = rng.normal(0, 0.3, (800, 20, 1)).astype("float32")
x[np.arange(800)[:, None], rng.integers(16, size=(800, 1)) + np.arange(4), 0] += shapes[y]

inputs = keras.Input(shape=(20, 1))
stem = layers.Conv1D(8, 5, activation="relu")(inputs)
block = layers.Conv1D(8, 3, padding="same", activation="relu")(stem)
pooled = layers.GlobalMaxPooling1D()(layers.Add()([stem, block]))
model = keras.Model(inputs, layers.Dense(3, activation="softmax")(pooled))
model.compile(optimizer=keras.optimizers.Adam(0.01), loss="sparse_categorical_crossentropy")
model.fit(x[:512], y[:512], batch_size=32, epochs=8, validation_data=(x[512:], y[512:]), verbose=0)
