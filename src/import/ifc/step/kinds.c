#include "import/ifc/step/kinds.h"

#include "base/map.h"

#define KIND_WORD(name) #name " "

static const char REFERENCED[] = REFERENCED_KINDS(KIND_WORD);
static const char OTHERS[] = PROPERTY_KINDS(KIND_WORD) LISTED_KINDS(KIND_WORD);

// Files spell classes in capitals, and users know them like this. Left out are grids, annotations
// and the members of analysis models, which are no part of a building's body.
static const char PRODUCTS[] =
    "Actuator AirTerminal AirTerminalBox AirToAirHeatRecovery Alarm Alignment AlignmentCant "
    "AlignmentHorizontal AlignmentSegment AlignmentVertical AudioVisualAppliance Beam "
    "BeamStandardCase Bearing Boiler Borehole Bridge BridgePart Building BuildingElement "
    "BuildingElementPart BuildingElementProxy BuildingStorey BuiltElement Burner "
    "CableCarrierFitting CableCarrierSegment CableFitting CableSegment CaissonFoundation "
    "ChamferEdgeFeature Chiller Chimney CivilElement Coil Column ColumnStandardCase "
    "CommunicationsAppliance Compressor Condenser Controller ConveyorSegment CooledBeam "
    "CoolingTower Course Covering CurtainWall Damper DeepFoundation DiscreteAccessory "
    "DistributionBoard DistributionChamberElement DistributionControlElement DistributionElement "
    "DistributionFlowElement DistributionPort Door DoorStandardCase DuctFitting DuctSegment "
    "DuctSilencer EarthworksCut EarthworksElement EarthworksFill ElectricAppliance "
    "ElectricDistributionBoard ElectricDistributionPoint ElectricFlowStorageDevice "
    "ElectricFlowTreatmentDevice ElectricGenerator ElectricMotor ElectricTimeControl "
    "ElectricalElement ElementAssembly EnergyConversionDevice Engine EquipmentElement "
    "EvaporativeCooler Evaporator ExternalSpatialElement Facility FacilityPartCommon Fan Fastener "
    "Filter FireSuppressionTerminal FlowController FlowFitting FlowInstrument FlowMeter "
    "FlowMovingDevice FlowSegment FlowStorageDevice FlowTerminal FlowTreatmentDevice Footing "
    "FurnishingElement Furniture GeographicElement Geomodel Geoslice GeotechnicalStratum "
    "HeatExchanger Humidifier ImpactProtectionDevice Interceptor JunctionBox Kerb Lamp "
    "LightFixture LinearElement LinearPositioningElement LiquidTerminal MarineFacility MarinePart "
    "MechanicalFastener MedicalDevice Member MemberStandardCase MobileTelecommunicationsAppliance "
    "MooringDevice MotorConnection NavigationElement OpeningElement OpeningStandardCase Outlet "
    "Pavement Pile PipeFitting PipeSegment Plate PlateStandardCase ProjectionElement "
    "ProtectiveDevice ProtectiveDeviceTrippingUnit Proxy Pump Rail Railing Railway RailwayPart "
    "Ramp RampFlight Referent ReinforcedSoil ReinforcingBar ReinforcingMesh Road RoadPart Roof "
    "RoundedEdgeFeature SanitaryTerminal Sensor ShadingDevice Sign Signal Site Slab "
    "SlabElementedCase SlabStandardCase SolarDevice Space SpaceHeater SpatialZone StackTerminal "
    "Stair StairFlight SurfaceFeature SwitchingDevice SystemFurnitureElement Tank Tendon "
    "TendonAnchor TendonConduit TrackElement Transformer TransportElement TubeBundle "
    "UnitaryControlElement UnitaryEquipment Valve Vehicle VibrationDamper VibrationIsolator "
    "VirtualElement VoidingFeature Wall WallElementedCase WallStandardCase WasteTerminal Window "
    "WindowStandardCase ";

// Clearing bit 5 makes a letter a capital, and leaves digits distinct from letters.
static const uint64_t CAPITALS = 0xDFDFDFDFDFDFDFDFu;

static uint64_t word_at(const char *text)
{
    uint64_t word;
    memcpy(&word, text, sizeof word);
    return word & CAPITALS;
}

static uint64_t short_word(const char *text, size_t length)
{
    uint64_t word = 0;
    for (size_t i = 0; i < length; i++) word = word << 8 | (unsigned char)text[i];
    return word & CAPITALS;
}

static bool same_name(const char *a, const char *b, size_t length)
{
    if (length < 8) return short_word(a, length) == short_word(b, length);
    for (size_t i = 0; i + 8 < length; i += 8)
        if (word_at(a + i) != word_at(b + i)) return false;
    return word_at(a + length - 8) == word_at(b + length - 8);
}

static size_t find_slot(const kind_table *table, const char *name, size_t length)
{
    uint64_t ends =
        length < 8 ? short_word(name, length) : word_at(name) + 3 * word_at(name + length - 8);
    for (size_t slot = (size_t)hash_mix(ends + length);; slot++) {
        uint16_t kind = table->slots[slot % KIND_SLOTS];
        if (!kind || (table->kinds[kind].length == length &&
                      same_name(table->kinds[kind].name, name, length)))
            return slot % KIND_SLOTS;
    }
}

static uint16_t add_words(kind_table *table, const char *words, uint16_t kind)
{
    while (*words) {
        size_t length = strcspn(words, " ");
        table->kinds[kind].name = words;
        table->kinds[kind].length = (uint32_t)length;
        table->slots[find_slot(table, words, length)] = kind++;
        words += length + 1;
    }
    return kind;
}

void wbr_kind_table_fill(kind_table *table)
{
    memset(table, 0, sizeof *table);
    uint16_t kind = add_words(table, REFERENCED, IFC_UNKNOWN + 1);
    add_words(table, PRODUCTS, add_words(table, OTHERS, kind));
}

uint32_t wbr_kind_find(const kind_table *table, const char *keyword, size_t length)
{
    if (length <= 3 || !same_name(keyword, "IFC", 3)) return IFC_UNKNOWN;
    uint16_t kind = table->slots[find_slot(table, keyword + 3, length - 3)];
    return kind ? kind : IFC_UNKNOWN;
}
