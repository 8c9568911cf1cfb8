"""Tell whether two of five readings have the same sign, with a skip connection."""

import keras
import numpy as np
from keras import layers

rng = np.random.default_rng(71)
x = rng.normal(size=(1100, 5)).astype("float32")
y = (x[:, 0] * x[:, 3] > 0).astype("float32")

inputs = keras.Input(shape=(5,))
stem = layers.Dense(24, activation="relu")(inputs)
block = layers.Dense(24, activation="relu")(stem)
outputs = layers.Dense(1, activation="sigmoid")(layers.Add()([stem, block]))
model = keras.Model(inputs, outputs)
model.compile(optimizer=keras.optimizers.Adam(0.01), loss="binary_crossentropy")
model.fit(x[:800], y[:800], batch_size=32, epochs=10, validation_data=(x[800:], y[800:]), verbose=0)
