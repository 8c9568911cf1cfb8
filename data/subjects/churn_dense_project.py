"""Predict which customers leave, from a config and a chain of preparing steps."""

import keras
import numpy as np
from keras import layers

CONFIG = {"units": 24, "dropout": 0.1, "learning_rate": 0.01, "batch_size": 32, "epochs": 12}


def load_customers(rows=1100):
    rng = np.random.default_rng(76)
    traits = rng.normal(size=(rows, 6))
    leaves = traits[:, 0] ** 2 - 1 + traits[:, 1] + rng.normal(0, 0.2, rows) > -0.3
    return traits * [12, 300, 5, 1, 40, 2] + [40, 900, 10, 0, 100, 3], leaves.astype("float32")


def standardised(training, held_out):
    mean, spread = training.mean(axis=0), training.std(axis=0)
    return [((part - mean) / spread).astype("float32") for part in (training, held_out)]


def build_model(config):
    model = keras.Sequential(
        [
            keras.Input(shape=(6,)),
            layers.Dense(config["units"], activation="relu"),
            layers.Dropout(config["dropout"]),
            layers.Dense(1, activation="sigmoid"),
        ]
    )
    model.compile(optimizer=keras.optimizers.Adam(config["learning_rate"]), loss="binary_crossentropy")
    return model


def main(config):
    x, y = load_customers()
    x_train, x_val = standardised(x[:800], x[800:])
    model = build_model(config)
    model.fit(
        x_train,
        y[:800],
        batch_size=config["batch_size"],
        epochs=config["epochs"],
        validation_data=(x_val, y[800:]),
        verbose=0,
    )


if __name__ == "__main__":
    main(CONFIG)
