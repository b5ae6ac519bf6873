# Whole games driven by real GUIs and adapters, on Debian or Ubuntu. CLIENTS=quarry picks one.

CLIENT_PACKAGES := grhino quarry xboard uci2wb xvfb xdotool xfonts-base python3-tk python3-venv
CLIENT_VENV := target/clients
CLIENT_SUDO := $(if $(filter 0,$(shell id -u)),,sudo)

.PHONY: test-clients test-storms client-packages

test-clients: $(CLIENT_VENV)/installed
	CLIENTS_PYTHON="$(CURDIR)/$(CLIENT_VENV)/bin/python" cargo test --test clients -- --ignored $(CLIENTS)

# `make test` runs these with 3,000 commands.
test-storms:
	STORM_COMMANDS=100000 cargo test --test protocols storm

client-packages:
	@dpkg -s $(CLIENT_PACKAGES) >/dev/null 2>&1 || { $(CLIENT_SUDO) apt-get update && \
		$(CLIENT_SUDO) apt-get install -y --no-install-recommends $(CLIENT_PACKAGES); }

# othelloTk's setup script tries a download unless it finds an older setuptools.
$(CLIENT_VENV)/installed: | client-packages
	/usr/bin/python3 -m venv $(CLIENT_VENV)
	$(CLIENT_VENV)/bin/pip install --quiet 'setuptools<80' wheel pyffish==0.0.90
	$(CLIENT_VENV)/bin/pip install --quiet --no-build-isolation othellotk==0.1.1
	touch $@
