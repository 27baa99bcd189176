# Makes a checked site, an archive of its tiles and an overview picture. A second `make` does nothing, new points
# remake only the overlays, and a new or removed screenshot remakes only its tiles. `make -j` works.
# It needs GNU make and GNU find. These four paths may contain spaces:

export SHOTS ?= shots
export POINTS ?= points.json
export SITE ?= site
export CONFIG ?= tilewright.toml

# Make cannot see a removed file, and is slow with 16,000 prerequisites. So each input has a stamp, which is
# rewritten here when the names, sizes or dates of its files change. No name of yours is ever parsed by make.
quoted = '$(subst ','\'',$(1))'
listing = { echo $(call quoted,$(SITE)); find -L $(call quoted,$(2)) -type f -printf '%p %s %T@\n'; } | sort | cksum
stamp = $(shell mkdir -p .stamps; new=$$($(listing)); [ "$$new" = "$$(cat .stamps/$(1) 2>/dev/null)" ] || echo "$$new" >.stamps/$(1))
$(call stamp,shots,$(SHOTS))
$(call stamp,points,$(POINTS))
$(call stamp,config,$(CONFIG))
$(shell [ -e $(call quoted,$(SITE))/map.json ] || rm -f .stamps/tiles)

TILEWRIGHT = tilewright --config "$$CONFIG"

.PHONY: all
all: .stamps/checked map.pmtiles overview.jpg

# --prune sets aside the master of a screenshot that you removed. Leave it out to keep that tile instead.
.stamps/tiles: .stamps/shots .stamps/config
	$(TILEWRIGHT) crop "$$SHOTS" "$$SITE.work" --prune
	$(TILEWRIGHT) compress "$$SITE.work" "$$SITE"
	@touch $@

.stamps/points-checked: .stamps/points .stamps/config
	$(TILEWRIGHT) check points "$$POINTS"
	@touch $@

.stamps/overlays: .stamps/tiles .stamps/points-checked
	$(TILEWRIGHT) export site "$$SITE" --points "$$POINTS"
	@touch $@

.stamps/checked: .stamps/overlays
	$(TILEWRIGHT) check site "$$SITE"
	@touch $@

map.pmtiles: .stamps/tiles
	$(TILEWRIGHT) export pmtiles "$$SITE" -o $@

overview.jpg: .stamps/tiles
	$(TILEWRIGHT) export mosaic "$$SITE" -o $@
